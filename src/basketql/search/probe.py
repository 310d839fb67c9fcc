"""A greedy search for one long frequent itemset. All its subsets are frequent, which proves a lower bound."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.db.engine import where
from basketql.encode.frequent import Frequent
from basketql.options.settings import Settings

# Each step adds an item or more, and 64 items have more subsets than any limit allows.
_MOST_STEPS = 64


class LongItemset(NamedTuple):
    size: int
    support_count: int
    # Items that alone predict the whole itemset with the minimum confidence, so that any antecedent with one does.
    sure_items: int
    commonest_item_count: int
    item_id: int

    def _sizes(self, settings: Settings) -> range:
        return range(1, min(self.size, settings.max_length or self.size, _MOST_STEPS) + 1)

    def proven_itemsets(self, settings: Settings) -> int:
        return sum(math.comb(self.size, size) for size in self._sizes(settings))

    def proven_rules(self, settings: Settings, basket_count: int) -> int:
        lowest_lift = LIFT.of([self.support_count, self.commonest_item_count, self.commonest_item_count, basket_count])
        if settings.min_lift and lowest_lift < settings.min_lift:
            return 0
        return sum(
            (math.comb(self.size, left) - math.comb(self.size - self.sure_items, left))
            * math.comb(self.size - left, size - left)
            for size in self._sizes(settings)
            for left in settings.antecedent_sizes(size)
        )


def long_itemsets(frequent: Frequent, min_confidence: float) -> Iterator[LongItemset]:
    """Ever longer frequent itemsets: first among the largest baskets, as in wholesale, then among all."""
    engine = frequent.engine
    if frequent.baskets.rows < frequent.min_count:
        return
    sizes = engine.gather("encode/basket_sizes", baskets=frequent.baskets, items="item_ids")
    (large,) = engine.local.row("search/limits/probe_size", sizes=sizes, min_count=frequent.min_count)
    for least_size in (large, 0):
        baskets = engine.copy("probe", where(frequent.baskets, f"{engine.dialect.size}(item_ids) >= {least_size}"))
        looked_at = baskets.rows
        for _ in range(_MOST_STEPS):
            size, sure_items, commonest_item_count, item_id, next_item = engine.local.row(
                "search/limits/probe_step",
                counts=engine.gather("search/limits/probe_counts", baskets=baskets),
                items=frequent.items,
                min_count="min_count" if frequent.segments else frequent.min_count,
                confidence=CONFIDENCE.sql(Counts("baskets", "support_count")),
                min_confidence=min_confidence,
            )
            if size:
                yield LongItemset(size, baskets.rows, sure_items, commonest_item_count, item_id)
            if next_item is None:
                break
            wider, baskets = baskets, engine.copy("probe", where(baskets, f"array_contains(item_ids, {next_item})"))
            engine.drop(wider)
        engine.drop(baskets)
        if looked_at == frequent.baskets.rows:
            return
