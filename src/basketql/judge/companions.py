"""Each item's best companions, however rare the item and whatever the run's thresholds."""

from typing import NamedTuple

from basketql.common.results import CompanionCounts
from basketql.count import count, weighted_pairs
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import frequent_items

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
    engine = baskets.engine.local
    weighted = relation("judge/companions/baskets", baskets=baskets, unit=_UNIT, largest=LARGEST_BASKET)
    evidence = baskets.recounted(weighted)
    items, bests = frequent_items(evidence, _FEWEST_BASKETS), []
    lines = sum(size * number for size, number in evidence.sizes.items())
    values = {"items": items, "unit": _UNIT, "lines": lines, "baskets": evidence.basket_count}
    for pairs in weighted_pairs(evidence, items):
        scored = engine.create("scored", "judge/companions/scored", pairs=pairs, fewest=_FEWEST_BASKETS, **values)
        bests.append(engine.create("best", "judge/companions/best", pairs=scored, most=most))
        engine.drop(scored)
    return relation("judge/companions/together", bests=bests, items=items) if bests else ""


def _as_itemsets(lists: str) -> str:
    return f"(SELECT itemset_id, unnest([code, other_code]) AS code, 0 AS segment_id FROM {lists})"
