"""Turns lines into baskets of small integers. Nothing after this stage reads the source."""

import math
from contextlib import suppress
from itertools import accumulate, dropwhile, pairwise
from typing import NamedTuple

from basketql.common.errors import InputError, MemoryLimitError
from basketql.common.results import LineCounts
from basketql.db.duckdb_engine import Engine, Table, numbered_batches
from basketql.db.quoting import literal
from basketql.options.settings import Settings

# DuckDB cannot spill the lists of a GROUP BY, so baskets are gathered in batches that fit in memory.
_BYTES_PER_LINE = 50
_SAMPLED_LINES = 2_000_000
_MOST_LINES_IN_A_LIST = 2_000_000
# A basket of more frequent items holds millions of pairs.
GIANT_SIZE = 3_000
_INTEGER_BITS = {"SMALLINT": 15, "INTEGER": 31, "BIGINT": 63, "HUGEINT": 127}


class Encoded(NamedTuple):
    """Every basket and item of the source, whatever the thresholds."""

    catalog: Table
    # The items' names, where they have any.
    labels: Table | str | None
    # basket_id and codes, and time, customer, segment_id and part where an option asks for them.
    baskets: str
    item_counts: Table
    basket_count: int
    large_baskets: int
    lines: LineCounts
    # Items that differ from another only in letter case, next to each other.
    case_variants: list[str]
    item_with_rows: str | None
    ancestors: Table | None = None
    # With categories, whose codes follow those of the items.
    last_item_code: int = 0
    values: Table | None = None
    segment_names: Table | None = None
    has_customers: bool = False
    # These are not among `baskets`.
    held_out: str | None = None
    held_out_count: int = 0


class Segments(NamedTuple):
    table: Table
    item_counts: Table
    lowest_min_count: int

    def within(self, engine: Engine, encoded: Encoded) -> "Segments":
        """The same thresholds, with the items counted in fewer baskets."""
        return self._replace(
            item_counts=engine.create("segment_counts", "encode/segment_counts", baskets=encoded.baskets)
        )


class Frequent(NamedTuple):
    """The items that reach `min_count`, and the baskets cut down to them."""

    # With segments, each item has its own, and this is the lowest.
    min_count: int
    segments: Table | None
    # The pairs of a value and its ancestor.
    relatives: Table | None
    items: Table
    baskets: Table
    pair_occurrences: int
    largest_basket: int
    giant_baskets: int
    # The counts of the commonest item, and of a typical first item of a long itemset.
    most_baskets: int
    typical_baskets: int
    # The most pairs that can be frequent.
    most_pairs: int

    @property
    def count_type(self) -> str:
        return integer_type(self.most_baskets, "INTEGER")

    @property
    def possible_pairs(self) -> int:
        return min(math.comb(self.items.rows, 2), self.pair_occurrences)


def encode(engine: Engine, lines: str, labels: Table | None, max_basket_size: int | None) -> Encoded:
    catalog = engine.create("catalog", "encode/catalog", lines=lines)
    catalog = catalog.numbered("code", start=1, type_name=integer_type(catalog.rows))
    line_count, has_blanks, item_with_rows, case_variants = engine.row("encode/lines", catalog=catalog)
    is_kept = "basket_id IS NOT NULL" + (
        f" AND {engine.words.size}(codes) <= {max_basket_size}" if max_basket_size else ""
    )
    values = {"catalog": catalog, "has_blanks": has_blanks, "has_huge_basket": _has_huge(engine, lines, line_count)}
    grouped, item_counts, totals = _group_baskets(engine, lines, line_count, is_kept, **values)
    basket_count, large_baskets, read, used, *left_out = totals
    if read != line_count:
        raise InputError("The source gave other lines when it was read again. It must not change, or be random.")
    return Encoded(
        catalog=catalog,
        labels=labels,
        baskets=f"(SELECT * FROM {grouped} WHERE {is_kept})",
        item_counts=item_counts,
        basket_count=basket_count,
        large_baskets=large_baskets,
        lines=LineCounts(read, used, read - used - sum(left_out), *left_out),
        case_variants=case_variants or [],
        item_with_rows=item_with_rows,
    )


def _has_huge(engine: Engine, lines: str, line_count: int) -> bool:
    """Whether a basket has too many lines for a list in one of Spark's tasks."""
    if not engine.words.is_spark or line_count < _MOST_LINES_IN_A_LIST:
        return False
    (most,) = engine.row("encode/most_lines", lines=lines, one_in=math.ceil(_MOST_LINES_IN_A_LIST / 100))
    return bool(most >= _MOST_LINES_IN_A_LIST)


def _group_baskets(
    engine: Engine, lines: str, line_count: int, is_kept: str, **values: object
) -> tuple[Table, Table, list[int]]:
    """The baskets, the items' counts, and what became of the baskets and their lines."""
    batches = len(basket_batches(engine, line_count))

    def group(batches: int) -> tuple[Table, Table, list[int]]:
        ranges = [{"in_range": condition} for condition in _id_ranges(engine, lines, line_count, batches)]
        counts, totals, done = [], [], 0
        for baskets in engine.create_in_batches("baskets", "encode/baskets", ranges, lines=lines, **values):
            # Counted now, a batch is still in memory.
            batch = {"baskets": baskets.rows_from(done), "is_kept": is_kept}
            totals.append(engine.row("encode/totals", **batch))
            counts.append(engine.create("item_counts", "encode/item_counts", **batch))
            done = baskets.rows
        item_counts = counts[0] if len(counts) == 1 else engine.create("item_counts", "encode/sums", counts=counts)
        return baskets, item_counts, list(map(sum, zip(*totals, strict=True)))

    # Many tiny baskets, or long ids, take more room per line than was allowed for.
    for factor in (1, 3, 9):
        with suppress(MemoryLimitError):
            return group(batches * factor)
    return group(batches * 27)


def _id_ranges(engine: Engine, lines: str, line_count: int, batches: int) -> list[str]:
    """Lines are mostly stored in the order of their baskets, and a range of ids then skips most of the table."""
    if batches == 1:
        return ["true"]
    percent = min(100 * _SAMPLED_LINES / line_count, 100)
    (cuts,) = engine.row("encode/cuts", lines=lines, percent=percent, shares=[n / batches for n in range(1, batches)])
    bounds = [None, *dict.fromkeys(cuts or ()), None]
    return [
        " AND ".join(
            [
                "basket_id IS NOT NULL",
                *(f"basket_id {sign} {literal(cut)}" for sign, cut in ((">=", low), ("<", high)) if cut),
            ]
        )
        for low, high in pairwise(bounds)
    ] + ["basket_id IS NULL"]


def basket_batches(engine: Engine, line_count: int) -> list[dict[str, object]]:
    if engine.words.is_spark:
        return numbered_batches(1)
    return numbered_batches(max(math.ceil(line_count * _BYTES_PER_LINE / engine.memory_bytes), 1))


def narrowed(engine: Engine, encoded: Encoded, baskets: str) -> Encoded:
    """The same items in other baskets."""
    item_counts = engine.create("item_counts", "encode/item_counts", baskets=baskets, is_kept="true")
    return encoded._replace(
        baskets=baskets, item_counts=item_counts, basket_count=engine.row("db/count", relation=baskets)[0]
    )


def count_segments(engine: Engine, encoded: Encoded, settings: Settings) -> Segments | None:
    if not encoded.segment_names:
        return None
    counts = engine.create("segment_counts", "encode/segment_counts", baskets=encoded.baskets)
    values = {"segment_counts": counts, "names": encoded.segment_names, "settings": settings}
    table = engine.create("segments", "encode/segments", baskets=encoded.baskets, **values)
    return Segments(table, counts, engine.run(f"SELECT min(min_count) FROM {table}")[0][0])


def keep_frequent(engine: Engine, encoded: Encoded, min_count: int, segments: Segments | None = None) -> Frequent:
    table, item_counts, min_count = segments or (None, encoded.item_counts, min_count)
    values: dict[str, object] = {"catalog": encoded.catalog, "segments": table, "min_count": min_count}
    items = engine.create("items", "encode/items", labels=encoded.labels, item_counts=item_counts, **values)
    values |= {"items": items, "baskets": encoded.baskets, "id_type": integer_type(items.rows)}
    if segments:
        batches = basket_batches(engine, 3 * encoded.lines.used)
        *_, baskets = engine.create_in_batches("frequent_baskets", "encode/joined_baskets", batches, **values)
    else:
        has_rare_items = items.rows < item_counts.rows
        baskets = engine.create("frequent_baskets", "encode/frequent_baskets", has_rare_items=has_rare_items, **values)
    relatives = encoded.ancestors and engine.create(
        "relatives", "encode/relatives", items=items, ancestors=encoded.ancestors, segments=table
    )
    statistics = engine.row("encode/statistics", **values | {"baskets": baskets}, giant_size=GIANT_SIZE)
    baskets = baskets.numbered("basket_no", type_name=integer_type(baskets.rows, "INTEGER"))
    return Frequent(min_count, table, relatives, items, baskets, *statistics)


def basket_sizes(engine: Engine, encoded: Encoded) -> dict[int, int]:
    """For each number of distinct items, from the smallest, how many baskets have it."""
    return {int(size): int(n) for size, n in sorted(engine.rows("encode/basket_sizes", baskets=encoded.baskets))}


def percentile(sizes: dict[int, int], share: int) -> int:
    total = sum(sizes.values())
    return next(
        size for size, so_far in zip(sizes, accumulate(sizes.values()), strict=True) if so_far * 100 >= share * total
    )


def integer_type(largest: int, narrowest: str = "SMALLINT") -> str:
    """The narrowest SQL type that holds `largest`. Narrow numbers make small hash tables."""
    types = dropwhile(lambda name: name != narrowest, _INTEGER_BITS)
    return next(name for name in types if largest.bit_length() <= _INTEGER_BITS[name])
