"""Each item's best companions, however rare the item and whatever the run's thresholds."""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

from basketql.common.results import CompanionCounts
from basketql.count import count, weighted_pairs
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.size_classes import class_starts, place_among

# One or two orders say too little.
_FEWEST_BASKETS = 3
# A larger basket has next to no weight, and would cost more than all the others.
LARGEST_BASKET = 1_000
# Weights are whole numbers of this part of 1, which add up the same in any order. Sizes up to 16 divide it.
_UNIT = 720_720 * 32
_TESTED_COMPANIONS, _LARGEST_TESTED_BASKET = 5, 100


class Companions(NamedTuple):
    rows: Table
    counts: CompanionCounts


def find_companions(baskets: Baskets, most: int) -> Companions:
    """`baskets` are pooled."""
    engine = baskets.engine.local
    items = engine.create("sold", "judge/companions/items", baskets=baskets)
    values = {"items": items, "most": most, "basket_count": baskets.basket_count}
    lists = engine.create("lists", "judge/companions/filled", together=_bought_together(baskets, most), **values)
    lists = lists.numbered("itemset_id")

    # The pairs that were found together are counted already, but for the largest baskets.
    counts = [count(baskets, _as_itemsets(where(lists, "together IS NULL")))]
    if max(baskets.item_sizes()) > LARGEST_BASKET:
        large = baskets.recounted(where(baskets.relation, f"{baskets.item_size} > {LARGEST_BASKET}"))
        counts.append(count(large, _as_itemsets(where(lists, "together IS NOT NULL"))))
    rows = engine.create("companions", "judge/companions/stored", lists=lists, counts=counts, **values)

    tested = ()
    if baskets.held_out:
        limits = {"first": _TESTED_COMPANIONS, "largest": _LARGEST_TESTED_BASKET}
        tested = engine.row("judge/companions/hits", baskets=baskets, lists=lists, **limits, **values)
    with_companions = (engine.count(lists, f"rank = 1 AND {basis}") for basis in ("true", "together IS NOT NULL"))
    return Companions(rows, CompanionCounts(*with_companions, *tested))


def _bought_together(baskets: Baskets, most: int) -> str:
    """Rows of (code, other_code, together, score), among which are the best of each item."""
    engine, sizes, bests = baskets.engine.local, baskets.item_sizes(), []
    starts, lines = class_starts(sizes), Counter[int]()
    with_pairs = {size: number for size, number in sizes.items() if size > 1}
    for size, number in with_pairs.items():
        lines[bisect_right(starts, size) - 1] += size * number
    if not lines:
        return ""
    counts = baskets.counts_by_size(place_among(engine, baskets.item_size, starts))
    values = {"unit": _UNIT, "fewest": _FEWEST_BASKETS, "basket_count": sum(with_pairs.values())}
    items = engine.create("paired", "judge/companions/paired", counts=counts, lines=lines, baskets=baskets, **values)
    weighted = relation("judge/companions/baskets", baskets=baskets, largest=LARGEST_BASKET, **values)
    with_a_say = {size: number for size, number in with_pairs.items() if size <= LARGEST_BASKET}
    for pairs in weighted_pairs(baskets._replace(relation=weighted, sizes=with_a_say), items):
        scored = engine.create("scored", "judge/companions/scored", pairs=pairs, items=items, **values)
        bests.append(engine.create("best", "judge/companions/best", pairs=scored, most=most))
        engine.drop(scored)
    return relation("judge/companions/together", bests=bests, items=items)


def _as_itemsets(lists: str) -> str:
    return f"(SELECT itemset_id, unnest([code, other_code]) AS code, 0 AS segment_id FROM {lists})"
