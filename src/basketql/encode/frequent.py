"""Cuts baskets down to some of their items: the frequent ones, or those that are to be counted."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from basketql.db.engine import Engine, Table, numbered_batches
from basketql.encode.baskets import BYTES_PER_LINE, Baskets, Segments, integer_type, segment_item_counts
from basketql.options.settings import Settings

# A basket of more frequent items holds millions of pairs.
GIANT_SIZE = 3_000


class Frequent(NamedTuple):
    """The items that reach `min_count`, and the baskets cut down to them."""

    engine: Engine
    # With segments, each item has its own, and this is the lowest.
    min_count: int
    segments: Table | None
    # The pairs of a value and its ancestor.
    relatives: Table | None
    items: Table
    # Unlike the other tables, this one is in the engine.
    baskets: Table
    # For each number of frequent items, from the largest, how many of those baskets have it.
    sizes: dict[int, int]
    # The most pairs that can be frequent.
    most_pairs: int
    # The counts of the commonest item, and of a typical first item of a long itemset.
    most_baskets: int
    typical_baskets: int

    @property
    def line_count(self) -> int:
        return sum(size * baskets for size, baskets in self.sizes.items())

    @property
    def pair_occurrences(self) -> int:
        return sum(math.comb(size, 2) * baskets for size, baskets in self.sizes.items())

    @property
    def largest_basket(self) -> int:
        return max(self.sizes, default=0)

    @property
    def giant_baskets(self) -> int:
        return sum(baskets for size, baskets in self.sizes.items() if size > GIANT_SIZE)

    @property
    def possible_pairs(self) -> int:
        return min(math.comb(self.items.rows, 2), self.pair_occurrences)


def with_segments(baskets: Baskets, settings: Settings) -> Baskets:
    """Each segment gets the minimum count that the thresholds mean for its size."""
    if not baskets.segment_names:
        return baskets
    engine, counts = baskets.engine, segment_item_counts(baskets.engine, baskets.relation)
    sizes = engine.gather("encode/part_sizes", baskets=baskets.relation, is_segmented=True, part="0")
    values = {"sizes": sizes, "segment_counts": counts, "names": baskets.segment_names, "settings": settings}
    table = engine.local.create("segments", "encode/segments", **values)
    [(lowest,)] = engine.local.run(f"SELECT min(min_count) FROM {table}")
    return baskets._replace(segments=Segments(table, counts, lowest))


def frequent_items(baskets: Baskets, min_count: int) -> Table:
    segments, item_counts, _ = baskets.segments or (None, baskets.item_counts, 0)
    values = {"item_counts": item_counts, "segments": segments, "min_count": min_count}
    return baskets.engine.local.create("items", "encode/frequent_items", named_items=baskets.named_items, **values)


def keep_frequent(baskets: Baskets, min_count: int) -> Frequent:
    engine, items = baskets.engine, frequent_items(baskets, min_count)
    segments = baskets.segments and baskets.segments.table
    min_count = baskets.segments.lowest_min_count if baskets.segments else min_count
    drops_items = items.rows < baskets.item_counts.rows
    recoded = recode(baskets, items, baskets.dictionary.rows, ["min_count"] * bool(segments), drops_items=drops_items)
    relatives = baskets.ancestors and engine.local.create(
        "relatives", "encode/relatives", items=items, ancestors=baskets.ancestors, segments=segments
    )
    values = {"baskets": recoded, "is_segmented": bool(segments), "min_count": min_count}
    of_baskets = engine.gather("encode/basket_statistics", **values)
    groups, *counts = engine.local.row("encode/item_statistics", of_baskets=of_baskets, items=items)
    sizes, occurrences = Counter[int](), Counter[int]()
    for size, its_min_count, number in sorted(groups or (), reverse=True):
        sizes[size] += number
        occurrences[its_min_count] += math.comb(size, 2) * number
    most_pairs = sum(number // its_min_count for its_min_count, number in occurrences.items())
    return Frequent(engine, min_count, segments, relatives, items, recoded, dict(sizes), most_pairs, *counts)


def recode(
    baskets: Baskets,
    items: Table,
    last_code: int,
    carried: Sequence[str],
    shortest: int = 2,
    drops_items: bool = True,
    is_sorted: bool = True,
) -> Table:
    """The baskets that hold `shortest` of the items or more, with item_ids for codes, and the `carried` columns."""
    engine = baskets.engine
    values = {
        "baskets": baskets.relation,
        "id_type": integer_type(items.rows),
        "carried": carried,
        "shortest": shortest,
    }
    if baskets.segments:
        batches = numbered_batches(engine.batches_for(3 * baskets.lines.used * BYTES_PER_LINE))
        values["items"] = engine.send(items)
        *_, recoded = engine.create_in_batches("recoded", "encode/recoded_in_segments", batches, **values)
        return recoded
    lookup = engine.send(engine.local.relation("encode/id_lookup", items=items, last_code=last_code, **values))
    return engine.create(
        "recoded", "encode/recoded", lookup=lookup, drops_items=drops_items, is_sorted=is_sorted, **values
    )
