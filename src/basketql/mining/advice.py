"""Says why a run found no rules, and which thresholds would find some. Every suggestion has been counted."""

import math
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.common.wording import counted, plain, round_numbers
from basketql.count import level_counter
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent, keep_frequent
from basketql.options.settings import Settings, count_for_support
from basketql.options.values import option
from basketql.search.limits import MOST_FREQUENT_ITEMS_IN_BASKET
from basketql.search.rules import Rules, thresholds

# A suggested threshold should find a handful of rules, each resting on enough baskets to mean something.
_RULES_WANTED = 10
_FEWEST_BASKETS = 10
# Advice must not take far longer than the run, so a second and deeper look has a budget.
_MOST_PAIR_OCCURRENCES = 50_000_000
# Someone who tries the product on a few lines wants to see rules at all.
_LINES_OF_A_TRIAL = 200


class _Trial(NamedTuple):
    """Rules with one item on the right, of any confidence, that are in `min_count` baskets or more."""

    engine: Engine
    rules: str
    min_count: int

    def best(self, measure: str, *conditions: str) -> list[float]:
        """The highest values of a measure, from the top, among the rules that meet the conditions."""
        rows = self.engine.rows(
            "mining/advice_values",
            rules=self.rules,
            measure=measure,
            condition=" AND ".join(filter(None, conditions)),
            most=_RULES_WANTED,
        )
        return [value for (value,) in rows]


def hints_for(baskets: Baskets, rules: Rules, settings: Settings) -> list[str]:
    """For a run with no rules, or with fewer than --top asks for."""
    frequent = rules.itemsets.frequent
    if settings.top:
        enough = counted(frequent.min_count, "basket")
        return [f"Fewer rules qualify than --top {settings.top}: {rules.rows:,} are in {enough} or more."]
    filters = " and ".join(option(name) for name in ("non_redundant", "min_customers") if getattr(settings, name))
    if settings.significant and rules.unjudged:
        return [f"No rules: {rules.unjudged:,} are significant, and none of them passed the other options."]
    if settings.significant:
        which = "for these targets " * settings.is_targeted
        return [f"No rules: none {which}that is in {counted(frequent.min_count, 'basket')} or more is significant."]
    if rules.unjudged:
        return [f"No rules: {rules.unjudged:,} met the thresholds, and none of them passed {filters}."]
    if frequent.segments or frequent.relatives or settings.drops_rules:
        which = "for these targets " * settings.is_targeted
        return [f"No rules {which}meet the thresholds. Lower --min-support, --min-count or --min-confidence."]
    return Advice(baskets, frequent, rules.itemsets.links, settings).hints()


class Advice:
    def __init__(self, baskets: Baskets, frequent: Frequent, links: Sequence[Table], settings: Settings) -> None:
        self.baskets = baskets
        self.settings = settings
        self.min_count = frequent.min_count
        self.found = self._trial(frequent, links=links[: settings.max_antecedent]) if links else None
        self.counts = Counts(baskets=str(baskets.basket_count))
        self.is_confident, self.has_lift = thresholds(settings, self.counts)

    def hints(self) -> list[str]:
        if not self.settings.allows_length(2):
            pairs = self._pairs_at(self.min_count, most_occurrences=_MOST_PAIR_OCCURRENCES)
            has_rules = pairs and pairs.best("support_count", self.is_confident, self.has_lift)
            return [
                "No rules: a rule needs two items, and --max-length is 1." + " Try --max-length 2." * bool(has_rules)
            ]
        if max(self.baskets.sizes) < 2:
            return ["No rules: no basket holds two items. Does --basket name the order, and not the line?"]
        return [self._cause(), self._suggestion()]

    def _trial(self, frequent: Frequent, links: Sequence[Table] = (), pairs: Table | None = None) -> _Trial:
        rules = relation("mining/advice_rules", items=frequent.items, links=links, pairs=pairs)
        return _Trial(frequent.engine.local, rules, frequent.min_count)

    def _cause(self) -> str:
        settings = self.settings
        if not self.found:
            by_count = self.min_count == settings.min_count
            asked = f"--min-count {self.min_count}" if by_count else f"--min-support {plain(settings.min_support or 0)}"
            return f"No rules: no two items are together in {counted(self.min_count, 'basket')}, as {asked} asks."
        confidence = f"--min-confidence {plain(settings.confidence)}"
        if not settings.min_lift:
            return f"No rules: none that is in {counted(self.min_count, 'basket')} or more reaches {confidence}."
        lift = f"--min-lift {plain(settings.min_lift)}"
        wanted = lift if self.found.best("support_count", self.is_confident) else f"both {confidence} and {lift}"
        return f"No rules: none that is in {counted(self.min_count, 'basket')} or more reaches {wanted}."

    def _suggestion(self) -> str:
        options = list(self._easier_rules(self.found, self.min_count)) if self.found else []
        lower = None
        for lower in self._lower_counts(_FEWEST_BASKETS):
            if counts := lower.best("support_count", self.is_confident, self.has_lift):
                options.insert(0, self._support_option(int(counts[-1]), lower.min_count))
                break
        if not options and lower and (counts := lower.best("support_count")):
            support = self._support_option(int(counts[-1]), lower.min_count)
            options = [f"{support} {easier}" for easier in self._easier_rules(lower, int(counts[-1]))]
        if options:
            return f"Try {', or '.join(options)}."
        none = f"No lower threshold was found that gives a rule resting on {_FEWEST_BASKETS} baskets or more."
        for lower in self._lower_counts(1) if self.baskets.lines.used <= _LINES_OF_A_TRIAL else ():
            if counts := lower.best("support_count", self.is_confident, self.has_lift):
                most = int(counts[0])
                return f"{none} For rules that may be chance, try {self._support_option(most, most)}."
        return none

    def _lower_counts(self, lowest: int) -> Iterator[_Trial]:
        """The pairs at a tenth of the run's count, then at a hundredth, and so on."""
        count = self.min_count
        while count > lowest:
            is_first, count = count == self.min_count, max(count // 10, lowest)
            if not (pairs := self._pairs_at(count, math.inf if is_first else _MOST_PAIR_OCCURRENCES)):
                return
            yield pairs

    def _pairs_at(self, count: int, most_occurrences: float) -> _Trial | None:
        frequent = keep_frequent(self.baskets, count)
        if frequent.pair_occurrences > most_occurrences or frequent.largest_basket > MOST_FREQUENT_ITEMS_IN_BASKET:
            return None
        pairs = level_counter(frequent, stops_at_pairs=True).pairs()
        frequent.engine.drop(frequent.baskets)
        return self._trial(frequent, pairs=pairs)

    def _support_option(self, count: int, lowest: int) -> str:
        """Options for a minimum count from `lowest` to `count`, in the terms that the run was given."""
        baskets = self.baskets.basket_count
        options = []
        if self.settings.min_support is not None and count_for_support(self.settings.min_support, baskets) > count:
            *_, support = takewhile(lambda share: share <= count / baskets, round_numbers(-20))
            digits = 2
            while count_for_support(support, baskets) < lowest:
                support, digits = _round_down(count / baskets, digits), digits + 1
            options.append(f"--min-support {plain(support)}")
        if (self.settings.min_count or 0) > count:
            options.append(f"--min-count {max(int(_round_down(count, 1)), lowest)}")
        return " ".join(options)

    def _easier_rules(self, rules: _Trial, min_count: int) -> Iterator[str]:
        is_frequent = f"support_count >= {max(min_count, min(_FEWEST_BASKETS, self.min_count))}"
        for name, measure, other in (("confidence", CONFIDENCE, self.has_lift), ("lift", LIFT, self.is_confident)):
            # A --min-lift that was not given would replace the default confidence.
            if name == "lift" and not self.settings.min_lift:
                continue
            if values := rules.best(measure.sql(self.counts), is_frequent, other):
                near_the_best = min(value for value in values if value >= 0.8 * values[0])
                yield f"--min-{name} {plain(_round_down(near_the_best, 2))}"


def _round_down(number: float, digits: int) -> float:
    scale = 10.0 ** (digits - 1 - math.floor(math.log10(number)))
    rounded = float(plain(math.floor(number * scale) / scale))
    return rounded if rounded <= number else float(plain(rounded - 1 / scale))
