"""Counts each item's baskets by their size, for the estimates of `SizeProfile`."""

import math
from collections import Counter
from typing import NamedTuple

from basketql.common.size_profile import SizeClass
from basketql.count import TOP_ITEMS
from basketql.db.engine import Engine, Rowset
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.size_classes import place_among
from basketql.judge.sizes import SizeClasses, size_classes


class ItemSizes(NamedTuple):
    classes: SizeClasses
    described: list[SizeClass]
    # (segment_id, code, item_key, counts), with code 0 for all baskets. One class needs none.
    rows: Rowset | None = None

    def counted_in(self, engine: Engine) -> ItemSizes:
        return self._replace(rows=self.rows and engine.copy("item_sizes", self.rows))


def item_sizes(baskets: Baskets, min_count: int) -> ItemSizes:
    """For the frequent items and the commonest. In DuckDB, nothing is counted before `counted_in`."""
    classes = size_classes(baskets)
    if classes.is_one:
        return ItemSizes(classes, [])
    engine, part = baskets.engine, place_among(baskets.engine, baskets.item_size, classes.starts)
    values = {"baskets": baskets.relation, "is_segmented": True, "part": part}
    totals = Counter[int]()
    for size, number in classes.sizes.items():
        totals[classes.of(size)] += number
    rows = relation(
        "judge/item_sizes",
        counts=baskets.counts_by_size(part),
        sizes=baskets.segments and engine.gather("encode/part_sizes", **values),
        totals=totals,
        baskets=baskets,
        parts=len(classes.starts),
        min_count=min_count,
        top_items=TOP_ITEMS,
    )
    return ItemSizes(classes, [_described(classes, start) for start in classes.starts], rows)


def _described(classes: SizeClasses, start: int) -> SizeClass:
    end = classes.starts[following] if (following := classes.of(start) + 1) < len(classes.starts) else math.inf
    sizes = {size: number for size, number in classes.sizes.items() if start <= size < end} or {start: 1}
    total, lines = sum(sizes.values()), sum(size * number for size, number in sizes.items())
    return SizeClass(round(lines / total, 2), round(classes.shift * bool(start) * sizes.get(start, 0) / total, 4))
