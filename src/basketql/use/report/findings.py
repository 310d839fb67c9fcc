"""Picks the few rules that a report opens with."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from basketql.use.sentences import Cells

Rule = Mapping[str, Any]
_FINDINGS = 6
_STANDARD_ERRORS = 2.5


def cells_of(rule: Rule) -> Cells:
    both, left, right = rule["support_count"], rule["antecedent_count"], rule["consequent_count"]
    return Cells(both, left, right, left + right - both + rule["null_count"])


def adds_something(rule: Rule) -> bool:
    """Whether it is more confident than every simpler rule, by more than chance."""
    simpler = rule["confidence"] - rule["improvement"]
    error = math.sqrt(max(simpler * (1 - simpler), 0) / rule["antecedent_count"])
    return bool(rule["improvement"] > _STANDARD_ERRORS * error)


def findings(rules: Iterable[Rule]) -> list[Rule]:
    """Short rules with many baskets and a high lift, of which no two share two items."""

    def weight(rule: Rule) -> tuple[bool, bool, float, float]:
        is_doubted = rule["holds"] is False or 2 * (rule["top_customer_baskets"] or 0) > rule["support_count"]
        size = rule["antecedent_size"] + rule["consequent_size"]
        evidence = rule["support_count"] * math.log(max(rule["lift_lower_bound"], 1)) / (size - 1)
        return not is_doubted, rule["consequent_size"] == 1, round(evidence, 6), rule["confidence"]

    above_chance = [rule for rule in rules if rule["lift"] > 1]
    candidates = [rule for rule in above_chance if adds_something(rule)] or [
        rule for rule in above_chance if rule["improvement"] > 0
    ]
    chosen: list[Rule] = []
    uses: Counter[str] = Counter()
    candidates.sort(key=weight, reverse=True)
    # First rules that share no item, then those with one item that has been named once.
    for most_uses in (0, 1):
        for rule in candidates:
            items = {*rule["antecedent"], *rule["consequent"]}
            counts = sorted(uses[item] for item in items)
            if len(chosen) < _FINDINGS and counts[-1] <= most_uses and not counts[-2]:
                chosen.append(rule)
                uses.update(items)
    return sorted(chosen, key=weight, reverse=True)
