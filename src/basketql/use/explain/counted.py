"""Counts one rule and its subsets in the baskets of a source."""

from collections.abc import Sequence
from typing import Any

from basketql.common.cells import Cells
from basketql.common.measures import MEASURES, Counts
from basketql.count import Parts, count
from basketql.db.engine import Engine, where
from basketql.db.quoting import literal
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.workspace import Workspace
from basketql.judge.fisher import with_log_p
from basketql.judge.sizes import count_and_test, size_classes
from basketql.mining.targets import find_codes
from basketql.options.item_names import the_one_item
from basketql.options.settings import Settings
from basketql.use.chance import Chance, room_left
from basketql.use.explain.explanation import Counted, Sides, SubsetCounts, sides_of


def in_source(work: Workspace, settings: Settings, left: list[str], right: list[str], segment: str | None) -> Counted:
    baskets, read = work.read(settings)
    items = [_find_item(baskets, name) for name in left + right]
    sides, codes = sides_of(items, len(left)), [code for code, _ in items]
    by_segment = _count_by_segment(baskets, sides, codes)
    if segment not in by_segment or not (cells := sides.cells(by_segment[segment])) or not cells.expected:
        return Counted(sides, read.source, by_segment, {}, None)
    if segment is not None:
        chosen = f"segment_id = (SELECT segment_id FROM {baskets.segment_names} WHERE segment = {literal(segment)})"
        baskets = baskets.recounted(where(baskets.relation, chosen))
    classes, test = size_classes(baskets), relation("use/explain/test", bits=sides.bits)
    members = relation("use/explain/subsets", codes=codes, chosen=sides.bits)
    tested = count_and_test(baskets, classes, test, members, is_reversed=literal(len(left) == 1 < len(right)))
    names = [*["customer_count", "top_customer_baskets"] * baskets.has_customers, "expected_count"]
    details = _row(work.engine, tested, {name: name for name in names} | {"adjusted_p_value": "exp(adjusted_log_p)"})
    room = room_left(cells, len(left) * len(right), classes.free_variance)
    return Counted(sides, read.source, by_segment, details, Chance(details["expected_count"], room_left=room))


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
    return _row(engine, with_log_p(engine, f"(SELECT {counts})"), expressions)


def _row(engine: Engine, rows: str, expressions: dict[str, str]) -> dict[str, Any]:
    row = engine.row("db/select_columns", relation=rows, expressions=expressions, where=None)
    return dict(zip(expressions, row, strict=True))
