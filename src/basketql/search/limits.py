"""Stops a run that would pass a limit, on an exact count or a proven lower bound and never on a guess."""

from collections.abc import Sequence
from typing import NoReturn

from basketql.common.errors import LimitError
from basketql.common.wording import counted
from basketql.count import Level
from basketql.db.engine import Table
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent
from basketql.options.settings import Settings
from basketql.search.probe import long_itemsets
from basketql.search.remedies import most_rules, remedies_that_fit

# One such basket holds 200 million pairs. Beyond it, level 2 would spend minutes and gigabytes on one basket.
MOST_FREQUENT_ITEMS_IN_BASKET = 20_000
# The probe takes a few dozen statements, so small runs go without it.
_ITEMSETS_WORTH_A_PROBE = 1_000_000


class TooLargeError(LimitError):
    """The miner adds what it finds out about large baskets."""

    def __init__(self, reason: str, remedies: str = "", min_count: int = 1) -> None:
        super().__init__("\n".join(filter(None, [reason, remedies])))
        self.reason, self.remedies, self.min_count = reason, remedies, min_count


class Limits:
    def __init__(self, baskets: Baskets, frequent: Frequent, settings: Settings) -> None:
        self.baskets = baskets
        self.frequent = frequent
        self.settings = settings
        self.has_probed = False

    def check_itemsets(self, levels: Sequence[Level], next_level: Table | None = None) -> None:
        in_next_level = next_level.rows if next_level else 0
        if sum(level.rows for level in levels) + in_next_level > self.settings.itemset_limit:
            size = levels[-1].size + bool(in_next_level)
            self._refuse(
                levels,
                self._too_many_itemsets(f"they passed it at level {size}{self._where_most_are(levels, next_level)}"),
            )

    def look_ahead(self, levels: Sequence[Level], candidates: int) -> None:
        """Before a level is counted, try to prove that the run is too large, if there is reason to fear it."""
        if len(levels) == 1:
            check_basket_sizes(self.baskets, self.frequent)
            candidates = min(candidates, self.frequent.most_pairs)
        found = sum(level.rows for level in levels)
        if found > _ITEMSETS_WORTH_A_PROBE or found + candidates > self.settings.itemset_limit:
            self._probe(levels)

    def rules_may_pass(self, levels: Sequence[Level]) -> bool:
        """Whether rules must be counted before they are made."""
        if most_rules({level.size: level.rows for level in levels}, self.settings) <= self.settings.max_rules:
            return False
        self._probe(levels)
        return True

    def check_rules(self, levels: Sequence[Level], rule_count: int) -> None:
        if rule_count > self.settings.max_rules:
            self._refuse(
                levels,
                self._too_many_rules(
                    f"they come from {sum(x.rows for x in levels):,} itemsets{self._where_most_are(levels)}"
                ),
            )

    def _probe(self, levels: Sequence[Level]) -> None:
        # With categories, not every subset of a set of items is an itemset. Other searches leave most of them out.
        if self.has_probed or self.frequent.relatives or not self.settings.searches_all:
            return
        self.has_probed = True
        settings = self.settings
        too_many_rules = None
        for itemset in long_itemsets(self.frequent, settings.confidence):
            proof = f"{itemset.size:,} items are together in {counted(itemset.support_count, 'basket')}"
            proof += self._in_segment(itemset.item_id)
            if itemset.proven_itemsets(settings) > settings.itemset_limit:
                self._refuse(levels, self._too_many_itemsets(proof))
            # A segment has at least the itemset's baskets, which is enough for a lower bound on lift.
            basket_count = itemset.support_count if self.frequent.segments else self.baskets.basket_count
            if not settings.is_targeted and itemset.proven_rules(settings, basket_count) > settings.max_rules:
                too_many_rules = self._too_many_rules(proof)
        if too_many_rules:
            self._refuse(levels, too_many_rules)

    def _in_segment(self, item_id: int) -> str:
        if not self.frequent.segments:
            return ""
        return f" of {self._largest_segment([f'(SELECT {item_id} AS item_id)'])[0]}"

    def _largest_segment(self, tables: Sequence[object]) -> tuple[str, int]:
        values = {"items": self.frequent.items, "segments": self.frequent.segments}
        name, itemsets = self.baskets.engine.local.row("search/limits/largest_segment", tables=tables, **values)
        return "the pooled baskets" if name is None else f'the segment "{name}"', itemsets

    def _where_most_are(self, levels: Sequence[Level], next_level: Table | None = None) -> str:
        if not self.frequent.segments:
            return ""
        name, itemsets = self._largest_segment([*(level.itemsets for level in levels), *filter(None, [next_level])])
        return f", with {counted(itemsets, 'itemset')} in {name}"

    def _too_many_itemsets(self, proof: str) -> str:
        return (
            f"There are more than {counted(self.settings.itemset_limit, 'frequent itemset')} (--max-itemsets): {proof}."
        )

    def _too_many_rules(self, proof: str) -> str:
        return f"There are more than {counted(self.settings.max_rules, 'rule')} (--max-rules): {proof}."

    def _refuse(self, levels: Sequence[Level], reason: str) -> NoReturn:
        fitting = remedies_that_fit(levels, self.baskets.basket_count, self.frequent, self.settings)
        raise TooLargeError(f"{reason} Nothing was stored.", fitting, self.frequent.min_count)


def check_basket_sizes(baskets: Baskets, frequent: Frequent) -> None:
    if frequent.largest_basket > MOST_FREQUENT_ITEMS_IN_BASKET:
        basket_id, size = baskets.engine.row("encode/largest_basket", baskets=baskets.relation)
        raise TooLargeError(
            f"A basket may hold {MOST_FREQUENT_ITEMS_IN_BASKET:,} frequent items, and one holds "
            f"{frequent.largest_basket:,}. Nothing was stored.",
            f'The largest basket is "{basket_id}", '
            f"with {size:,} items: a guest account or a placeholder id? --max-basket-size or --where can leave it out.",
        )
