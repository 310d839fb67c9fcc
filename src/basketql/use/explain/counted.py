"""Counts one rule and its subsets in the baskets of a source."""

from collections.abc import Sequence
from typing import Any

from basketql.common.measures import MEASURES, Counts
from basketql.count import Parts, count
from basketql.db.engine import Engine
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.workspace import Workspace
from basketql.judge.fisher import with_log_p
from basketql.judge.sales import count_customers
from basketql.mining.targets import find_codes
from basketql.options.item_names import the_one_item
from basketql.options.settings import Settings
from basketql.use.explain.explanation import Counted, Sides, SubsetCounts, sides_of
from basketql.use.sentences import Cells


def in_source(work: Workspace, settings: Settings, left: list[str], right: list[str], segment: str | None) -> Counted:
    baskets, read = work.read(settings)
    items = [_find_item(baskets, name) for name in left + right]
    sides, codes = sides_of(items, len(left)), [code for code, _ in items]
    details = {}
    if baskets.has_customers and segment is None:
        customers = count_customers(baskets, relation("use/explain/subsets", codes=codes, chosen=sides.bits[:1]))
        [(_, *counts)] = work.engine.run(f"FROM {customers}") or [(0, 0, 0)]
        details = dict(zip(("customer_count", "top_customer_baskets"), counts, strict=True))
    return sides, read.source, _count_by_segment(baskets, sides, codes), details


def _find_item(baskets: Baskets, name: str) -> tuple[int, str]:
    """The code and the label of the one item that a name stands for."""
    code = the_one_item(name, find_codes(baskets, name))
    return code, baskets.engine.run(f"SELECT label FROM {baskets.named_items} WHERE id = {code}")[0][0]


def _count_by_segment(baskets: Baskets, sides: Sides, codes: Sequence[int]) -> dict[str | None, SubsetCounts]:
    """The pooled baskets are None, and only they get the subsets of the antecedent."""
    engine, (_, left, right) = baskets.engine, sides.bits
    pooled = dict.fromkeys([*range(1, left + 1), *range(right, right + left + 1)], 0)
    subsets = relation("use/explain/subsets", codes=codes, chosen=None, left=left, right=right)
    pooled |= {bits: number for bits, _, number in engine.run(f"FROM {count(baskets, subsets)}")}
    found: dict[str | None, SubsetCounts] = {None: SubsetCounts(baskets.basket_count, pooled)}
    if names := baskets.segment_names:
        counts = count(
            baskets,
            relation("use/explain/subsets", codes=codes, chosen=sides.bits),
            Parts("segment_id", names.rows + 1),
        )
        for name, size, *numbers in engine.rows(
            "use/explain/in_segments", baskets=baskets.relation, names=names, counts=counts, chosen=sides.bits
        ):
            found[name] = SubsetCounts(size, dict(zip(sides.bits, numbers, strict=True)))
    return found


def measure(engine: Engine, cells: Cells) -> dict[str, Any]:
    """By the same SQL as a stored rule."""
    counts = ", ".join(f"{count}::BIGINT AS {name}" for count, name in zip(cells, Counts(), strict=True))
    expressions = {measure.name: measure.sql(Counts()) for measure in MEASURES} | {"p_value": "exp(log_p)"}
    tested = with_log_p(engine, f"(SELECT {counts})")
    row = engine.row("db/select_columns", relation=tested, expressions=expressions, where=None)
    return dict(zip(expressions, row, strict=True))
