"""Turns lines into baskets of small integers. Nothing after this stage reads the source."""

from collections import Counter
from contextlib import suppress
from itertools import dropwhile, pairwise
from typing import NamedTuple

from basketql.common.errors import InputError, MemoryLimitError
from basketql.common.results import LineCounts
from basketql.db.engine import Engine, Rowset, Table, where
from basketql.db.quoting import literal
from basketql.db.templates import relation
from basketql.encode.size_classes import class_starts, place_among

BYTES_PER_LINE = 50
_SAMPLED_LINES = 2_000_000
_INTEGER_BITS = {"SMALLINT": 15, "INTEGER": 31, "BIGINT": 63, "HUGEINT": 127}


class Segments(NamedTuple):
    """The pooled baskets are segment 0. `table` has each segment's size and minimum count."""

    table: Table
    item_counts: Table
    lowest_min_count: int


class Baskets(NamedTuple):
    """Every basket and item of the source, whatever the thresholds."""

    engine: Engine
    # In the engine: basket_id and codes, and time, customer, segment_id and part where an option asks for them.
    relation: str
    # For each number of distinct items, from the smallest, how many baskets have it.
    sizes: dict[int, int]
    # The tables from here on are in DuckDB. The dictionary has each item's code, and `labels` the names that they have.
    item_counts: Table
    dictionary: Table
    labels: Rowset | None
    lines: LineCounts
    large_baskets: int
    # Items that differ from another only in letter case, next to each other.
    case_variants: list[str]
    item_with_rows: str | None
    # The pass that counts the items also counts them by class of size. That holds only for the relation that it read.
    known_by_size: dict[str, Table]
    ancestors: Table | None = None
    # With categories, whose codes follow those of the items.
    last_item_code: int = 0
    values: Table | None = None
    segment_names: Table | None = None
    segments: Segments | None = None
    has_customers: bool = False
    # A record has one value of each attribute, so its size means nothing.
    are_records: bool = False
    # These are not in `relation`.
    held_out: str = ""
    held_out_count: int = 0

    @property
    def basket_count(self) -> int:
        return sum(self.sizes.values())

    @property
    def named_items(self) -> str:
        return relation("encode/named_items", dictionary=self.dictionary, labels=self.labels)

    @property
    def pooled(self) -> Baskets:
        return self._replace(segments=None)

    @property
    def item_codes(self) -> str:
        """SQL for a basket's codes without those of categories."""
        return f"list_filter(codes, lambda code: code <= {self.last_item_code})" if self.ancestors else "codes"

    @property
    def item_size(self) -> str:
        return f"{self.engine.dialect.size}({self.item_codes})"

    def item_sizes(self) -> dict[int, int]:
        """Like `sizes`, without categories."""
        return basket_sizes(self.engine, self.relation, self.item_codes) if self.ancestors else self.sizes

    def counts_by_size(self, part: str) -> Rowset:
        """Rows of (segment_id, code, part, baskets), where `part` is SQL for a basket's class."""
        if self.relation in self.known_by_size and not self.segments:
            return self.known_by_size[self.relation]
        return _counts_by_size(self.engine, self.relation, part, self.dictionary.rows, bool(self.segments))

    def recounted(self, baskets: object) -> Baskets:
        """The same items in other baskets. Segments keep their thresholds."""
        engine, rows = self.engine, str(baskets)
        counts = engine.local.copy("item_counts", engine.gather("encode/item_counts", baskets=rows))
        segments = self.segments and self.segments._replace(item_counts=segment_item_counts(engine, rows))
        return self._replace(relation=rows, sizes=basket_sizes(engine, rows), item_counts=counts, segments=segments)

    def count_of_commonest(self, place: int) -> int:
        """The count of the item at this place from the top, or of the rarest if there are fewer."""
        return int(self.engine.local.row("encode/count_at", rows=self.item_counts, place=place)[0] or 1)


def encode(engine: Engine, lines: str, labels: Table | None, max_basket_size: int | None) -> Baskets:
    dictionary = engine.local.copy("dictionary", engine.gather("encode/dictionary", lines=lines))
    dictionary = dictionary.numbered("code", start=1, type_name=integer_type(dictionary.rows))
    line_count, has_blanks, item_with_rows, variants = engine.local.row(
        "encode/dictionary_facts", dictionary=dictionary
    )
    is_kept = "basket_id IS NOT NULL"
    if max_basket_size:
        is_kept += f" AND {engine.dialect.size}(codes) <= {max_basket_size}"
    values = {"dictionary": engine.send(dictionary), "has_blanks": has_blanks}
    grouped, totals, counts = _group_baskets(engine, lines, line_count, is_kept, dictionary.rows, **values)
    _, _, large_baskets, read, *left_out = (sum(row[column] for row in totals) for column in range(7))
    if read != line_count:
        raise InputError("The source gave other lines when it was read again. It must not change, or be random.")
    sizes, kept = _sizes(totals), where(grouped, is_kept)
    used = sum(size * baskets for size, baskets in sizes.items())
    return Baskets(
        engine,
        kept,
        sizes,
        engine.local.create("item_counts", "encode/sums", counts=counts),
        dictionary,
        labels,
        LineCounts(read, used, read - used - sum(left_out), *left_out),
        large_baskets,
        variants or [],
        item_with_rows,
        {kept: counts[0]} if len(counts) == 1 else {},
    )


def _sizes(totals: list[tuple[int, ...]]) -> dict[int, int]:
    sizes: Counter[int] = Counter()
    for size, baskets, *_ in sorted(row for row in totals if row[0] >= 0):
        sizes[size] += baskets
    return dict(sizes)


def _group_baskets(
    engine: Engine, lines: str, line_count: int, is_kept: str, last_code: int, **values: object
) -> tuple[Table, list[tuple[int, ...]], list[Table]]:
    """The baskets, what became of them and their lines, and for each batch its items' counts by size."""
    values |= {"lines": lines, "has_huge_basket": engine.has_group_too_large(lines, line_count, "basket_id")}

    def group(batches: int) -> tuple[Table, list[tuple[int, ...]], list[Table]]:
        ranges = [{"in_range": condition} for condition in _id_ranges(engine, lines, line_count, batches)]
        counts, totals, done = [], [], 0
        for baskets in engine.create_in_batches("baskets", "encode/baskets", ranges, **values):
            # Counted now, a batch is still in memory.
            batch = where(baskets, f"rowid >= {done}" if done else "")
            totals += engine.rows("encode/totals", baskets=batch, is_kept=is_kept)
            starts = class_starts(_sizes(totals) if batches == 1 else {})
            part = place_among(engine, f"{engine.dialect.size}(codes)", starts)
            rows = _counts_by_size(engine, where(batch, is_kept), part, last_code, is_segmented=False)
            counts.append(engine.local.copy_counts("counts_by_size", rows, line_count))
            done = baskets.rows
        return baskets, totals, counts

    fewest = engine.batches_for(line_count * BYTES_PER_LINE)
    # Many tiny baskets, or long ids, take more room per line than was allowed for.
    for factor in (1, 3, 9):
        with suppress(MemoryLimitError):
            return group(fewest * factor)
    return group(fewest * 27)


def _counts_by_size(engine: Engine, baskets: str, part: str, last_code: int, is_segmented: bool) -> Rowset:
    values = {"baskets": baskets, "part": part, "last_code": last_code, "is_segmented": is_segmented}
    return engine.gather("encode/counts_by_size", **values)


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


def segment_item_counts(engine: Engine, baskets: str) -> Table:
    return engine.local.copy("segment_counts", engine.gather("encode/segment_counts", baskets=baskets))


def basket_sizes(engine: Engine, baskets: str, items: str = "codes") -> dict[int, int]:
    return {int(size): int(n) for size, n in sorted(engine.rows("encode/basket_sizes", baskets=baskets, items=items))}


def integer_type(largest: int, narrowest: str = "SMALLINT") -> str:
    """The narrowest SQL type that holds `largest`. Narrow numbers make small hash tables."""
    types = dropwhile(lambda name: name != narrowest, _INTEGER_BITS)
    return next(name for name in types if largest.bit_length() <= _INTEGER_BITS[name])
