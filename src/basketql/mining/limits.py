"""Stops a run that would pass a limit, on an exact count or a proven lower bound and never on a guess."""

from collections.abc import Sequence
from typing import NoReturn

from basketql.engines.duckdb_engine import Engine
from basketql.errors import LimitError
from basketql.mining.encode import Encoded, Frequent
from basketql.mining.level import Level
from basketql.mining.probe import long_itemsets
from basketql.mining.remedies import large_baskets_remedy, most_rules, remedies_that_fit
from basketql.settings import Settings
from basketql.wording import counted

# One such basket holds 200 million pairs. Beyond it, level 2 would spend minutes and gigabytes on one basket.
MOST_FREQUENT_ITEMS_IN_BASKET = 20_000
# The probe takes a few dozen statements, so small runs go without it.
_ITEMSETS_WORTH_A_PROBE = 1_000_000


class Limits:
    def __init__(self, engine: Engine, encoded: Encoded, frequent: Frequent, settings: Settings) -> None:
        self.engine = engine
        self.encoded = encoded
        self.frequent = frequent
        self.settings = settings
        self.has_probed = False

    def check_itemsets(self, levels: Sequence[Level], in_next_level: int = 0) -> None:
        if sum(level.rows for level in levels) + in_next_level > self.settings.max_itemsets:
            size = levels[-1].size + bool(in_next_level)
            self._refuse(levels, self._too_many_itemsets(f"they passed it at level {size}"))

    def look_ahead(self, levels: Sequence[Level], candidates: int) -> None:
        """Before a level is counted, try to prove that the run is too large, if there is reason to fear it."""
        if len(levels) == 1:
            check_basket_sizes(self.engine, self.encoded, self.frequent)
            candidates = min(candidates, self.frequent.pair_occurrences // self.frequent.min_count)
        found = sum(level.rows for level in levels)
        if found > _ITEMSETS_WORTH_A_PROBE or found + candidates > self.settings.max_itemsets:
            self._probe(levels)

    def rules_may_pass(self, levels: Sequence[Level]) -> bool:
        """Whether rules must be counted before they are made."""
        if most_rules({level.size: level.rows for level in levels}, self.settings) <= self.settings.max_rules:
            return False
        self._probe(levels)
        return True

    def check_rules(self, levels: Sequence[Level], rule_count: int) -> None:
        if rule_count > self.settings.max_rules:
            self._refuse(levels, self._too_many_rules(f"they come from {sum(x.rows for x in levels):,} itemsets"))

    def _probe(self, levels: Sequence[Level]) -> None:
        if self.has_probed:
            return
        self.has_probed = True
        settings = self.settings
        too_many_rules = None
        for itemset in long_itemsets(self.engine, self.frequent, settings.min_confidence):
            proof = f"{itemset.size:,} items are together in {counted(itemset.support_count, 'basket')}"
            if itemset.proven_itemsets(settings) > settings.max_itemsets:
                self._refuse(levels, self._too_many_itemsets(proof))
            if itemset.proven_rules(settings, self.encoded.basket_count) > settings.max_rules:
                too_many_rules = self._too_many_rules(proof)
        if too_many_rules:
            self._refuse(levels, too_many_rules)

    def _too_many_itemsets(self, proof: str) -> str:
        return (
            f"There are more than {counted(self.settings.max_itemsets, 'frequent itemset')} (--max-itemsets): {proof}."
        )

    def _too_many_rules(self, proof: str) -> str:
        return f"There are more than {counted(self.settings.max_rules, 'rule')} (--max-rules): {proof}."

    def _refuse(self, levels: Sequence[Level], reason: str) -> NoReturn:
        lines = [
            f"{reason} Nothing was stored.",
            large_baskets_remedy(self.engine, self.encoded, self.frequent.min_count),
            remedies_that_fit(self.engine, levels, self.encoded.basket_count, self.frequent.min_count, self.settings),
        ]
        raise LimitError("\n".join(filter(None, lines)))


def check_basket_sizes(engine: Engine, encoded: Encoded, frequent: Frequent) -> None:
    if frequent.largest_basket > MOST_FREQUENT_ITEMS_IN_BASKET:
        basket_id, size = engine.row("limits/largest_basket", baskets=encoded.baskets)
        raise LimitError(
            f"A basket may hold {MOST_FREQUENT_ITEMS_IN_BASKET:,} frequent items, and one holds "
            f'{frequent.largest_basket:,}. Nothing was stored.\nThe largest basket is "{basket_id}", '
            f"with {size:,} items: a guest account or a placeholder id? "
            "Leave it out with --max-basket-size 1000 or --where."
        )
