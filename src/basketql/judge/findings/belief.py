"""Tests a rule that may be a finding, without counting anything."""

import math
from collections.abc import Iterable, Sequence

from basketql.common.size_profile import ESTIMATE_ERROR, SizeProfile
from basketql.count import Level
from basketql.encode.baskets import Baskets
from basketql.judge.findings.shortlist import LONGEST_RULE, Candidate
from basketql.options.settings import Settings


def _log_choose(n: float, k: float) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _evidence(rule: Candidate, among: int, rate: float) -> float:
    """Minus the logarithm of a bound on Fisher's p-value, if the consequent has this rate `among` some baskets."""
    both, left, total = (count / rule.design_effect for count in (rule.cells.both, rule.cells.antecedent, among))
    if both <= rate * left:
        return 0
    right = max(rate * total, both)
    # The terms of the tail fall faster than a geometric series.
    ratio = (left - both) * (right - both) / ((both + 1) * (total - left - right + both + 1))
    first = _log_choose(right, both) + _log_choose(total - right, left - both) - _log_choose(total, left)
    return math.log(1 - ratio) - first


class Belief:
    """Alpha is divided as for --significant, but only among frequent antecedents and items."""

    def __init__(self, baskets: Baskets, levels: Sequence[Level], settings: Settings) -> None:
        items, segments = baskets.item_counts.rows, baskets.segments.table.rows if baskets.segments else 1
        self.are_significant = settings.significant
        # A targeted search meets only those that are frequent with a target.
        consequents = items if settings.is_targeted else min(levels[0].rows, items)
        self.needed = {}
        for level in levels[: LONGEST_RULE - 1]:
            antecedents = math.comb(items, level.size) * segments if settings.is_targeted else level.rows
            self.needed[level.size] = math.log(2**level.size * antecedents * consequents / settings.alpha)
        # Any of the items could have been added to a true rule by chance.
        self.needed_of_item = math.log(consequents / settings.alpha)

    def believed(self, profile: SizeProfile | None, rule: Candidate) -> Candidate | None:
        """The rule with its expected count, unless chance or basket size may explain it or an item on its left."""
        if self.are_significant:
            return rule
        trials, keys = rule.cells.antecedent, [item.key for item in rule.antecedent]
        simpler = rule.simpler if len(keys) > 1 else ()
        if not self._beats_chance(rule, rule.chance) or not self._beats_simpler(rule, simpler):
            return None
        if not profile:
            return rule

        def rate(antecedent: Sequence[str], both: int, count: int) -> float:
            cells = rule.cells._replace(both=both, antecedent=count)
            return profile.expected(antecedent, [rule.consequent.key], cells) / count

        usual, margin = rate(keys, rule.cells.both, trials), 1.0
        if rule.expected is None:
            rule, margin = rule._replace(expected=usual * trials), 1 + ESTIMATE_ERROR
        # Baskets with one item more are larger, which raises the confidence by itself.
        larger = (
            (both * usual / (rate(keys[:place] + keys[place + 1 :], both, among) or 1), among)
            for place, (both, among) in enumerate(simpler)
        )
        return rule if self._beats_chance(rule, rule.chance * margin) and self._beats_simpler(rule, larger) else None

    def _beats_chance(self, rule: Candidate, expected: float) -> bool:
        cells = rule.cells
        return _evidence(rule, cells.baskets, expected / cells.antecedent) >= self.needed[len(rule.antecedent)]

    def _beats_simpler(self, rule: Candidate, simpler: Iterable[tuple[float, int]]) -> bool:
        return all(_evidence(rule, among, both / among) >= self.needed_of_item for both, among in simpler)
