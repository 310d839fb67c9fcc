"""Counts one rule and its subsets in encoded baskets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from basketql.common.errors import InputError
from basketql.common.measures import MEASURES, Counts
from basketql.db.duckdb_engine import Engine
from basketql.db.templates import relation
from basketql.encode.baskets import Encoded
from basketql.encode.job import Job
from basketql.judge.fisher import with_log_p
from basketql.mining.targets import find_codes
from basketql.options.settings import Settings
from basketql.use.explain.explanation import Counted, Sides, SubsetCounts, sides_of
from basketql.use.sentences import Cells


def in_source(job: Job, settings: Settings, left: list[str], right: list[str], segment: str | None) -> Counted:
    encoded, read = job.read(settings)
    items = [find_item(job.engine, encoded, name) for name in left + right]
    sides, codes = sides_of(items, len(left)), [code for code, _ in items]
    details = count_customers(job.engine, encoded, codes) if encoded.has_customers and segment is None else {}
    return sides, read.source, tally_baskets(job.engine, encoded, sides, codes), details


def find_item(engine: Engine, encoded: Encoded, name: str) -> tuple[int, str]:
    """The code and the label of the one item that a name stands for."""
    code, *others = find_codes(engine, encoded, name)
    if others:
        raise InputError(f'"{name}" matches {len(others) + 1} items, and a rule is explained for exact sides.')
    items = relation("encode/named_items", catalog=encoded.catalog, labels=encoded.labels)
    return code, engine.run(f"SELECT label FROM {items} WHERE id = {code}")[0][0]


def tally_baskets(
    engine: Engine, encoded: Encoded, sides: Sides, codes: Sequence[int]
) -> dict[str | None, SubsetCounts]:
    """By segment. The pooled baskets are None, and only they get the subsets of the antecedent."""
    patterns: dict[str | None, Counter[int]] = defaultdict(Counter)
    for segment, bits, baskets in engine.rows(
        "use/explain/patterns", baskets=encoded.baskets, names=encoded.segment_names, codes=codes
    ):
        patterns[segment][bits] = baskets
    tallies = {
        segment: SubsetCounts(
            found.total(), {bits: sum(n for held, n in found.items() if held & bits == bits) for bits in sides.bits}
        )
        for segment, found in patterns.items()
    }
    _, left, right = sides.bits
    counts: dict[int, int] = {}
    for wanted in (0, right):
        supersets = [0] * (left + 1)
        for held, baskets in patterns[None].items():
            supersets[held & left] += baskets * (held & wanted == wanted)
        for bit in (1 << place for place in range(left.bit_length())):
            for bits in range(left + 1):
                supersets[bits] += 0 if bits & bit else supersets[bits | bit]
        counts |= {bits | wanted: count for bits, count in enumerate(supersets)}
    return tallies | {None: tallies[None]._replace(counts=counts)}


def count_customers(engine: Engine, encoded: Encoded, codes: Sequence[int]) -> dict[str, int]:
    row = engine.row("use/explain/customers", baskets=encoded.baskets, codes=list(codes))
    return dict(zip(("customer_count", "top_customer_baskets"), row, strict=True))


def measure(engine: Engine, cells: Cells) -> dict[str, Any]:
    """By the same SQL as a stored rule."""
    counts = ", ".join(f"{count}::BIGINT AS {name}" for count, name in zip(cells, Counts(), strict=True))
    expressions = {measure.name: measure.sql(Counts()) for measure in MEASURES} | {"p_value": "exp(log_p)"}
    tested = f"(\n{with_log_p(engine, f'(SELECT {counts})')}\n)"
    row = engine.row("db/select_columns", relation=tested, expressions=expressions, where=None)
    return dict(zip(expressions, row, strict=True))
