"""Groups rules into families of items."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from basketql.common.cells import headline
from basketql.common.wording import joined
from basketql.judge.findings.shortlist import Candidate, Item

_MOST_FINDINGS = 20
_NAMED_RELATIVES = 6
# A rule ties an item to a family if the logarithm of its lift is this share of that of the family's first rule.
_SHARE_OF_STRENGTH = 0.6

Believed = Callable[[Candidate], Candidate | None]


class Finding(NamedTuple):
    rule: Candidate
    related: list[Item]

    @property
    def sentence(self) -> str:
        rule, labels = self.rule, [item.label for item in self.related]
        if len(labels) > _NAMED_RELATIVES + 1:
            labels[_NAMED_RELATIVES:] = [f"{len(labels) - _NAMED_RELATIVES} more"]
        said = headline([item.label for item in rule.antecedent], [rule.consequent.label], rule.cells, rule.expected)
        return f"{said} The same family has {joined(labels)}." if labels else said


def _order(rule: Candidate) -> tuple[float, int, tuple[Item, ...]]:
    """The weightiest first. Of equals, the most confident."""
    return -round(rule.weight, 6), rule.cells.antecedent, rule.items


def families(rules: Sequence[Candidate], believed: Believed, is_for_target: bool) -> list[Finding]:
    """The weightiest rule starts a family. Later rules with an item of it are variants, and are left out.

    Rules for a target all have that item, so it makes no family.
    """
    believed, with_item = cache(believed), defaultdict(list)
    for rule in rules:
        for item in rule.items:
            with_item[item].append(rule)
    findings: list[Finding] = []
    taken: set[Item] = set()

    def ties(items: Collection[Item], least: float) -> list[Candidate]:
        near = {rule for item in items for rule in with_item[item] if rule.strength >= least}
        # Members need not each matter for an item that they lead to together.
        near = {rule._replace(simpler=()) if set(rule.antecedent).issubset(items) else rule for rule in near}
        found = (believed(rule) for rule in near if taken.isdisjoint(rule.items))
        return sorted((rule for rule in found if rule and rule.strength >= least), key=_order)

    for rule in _weightiest(rules, believed, taken):
        related = [] if is_for_target else _relatives(rule, ties)
        findings.append(Finding(rule, related))
        taken.update(rule.antecedent if is_for_target else rule.items, related)
        if len(findings) == _MOST_FINDINGS:
            break
    return findings


def _weightiest(rules: Sequence[Candidate], believed: Believed, taken: set[Item]) -> Iterator[Candidate]:
    """Those with no item that is taken by then. Allowing for size only lowers a weight, so most need no test."""
    queue = sorted((_order(rule), False, rule) for rule in rules)
    while queue:
        _, is_tested, rule = heapq.heappop(queue)
        if not taken.isdisjoint(rule.items):
            continue
        if is_tested:
            yield rule
        elif tested := believed(rule):
            heapq.heappush(queue, (_order(tested), True, tested))


def _relatives(first: Candidate, ties: Callable[[Collection[Item], float], list[Candidate]]) -> list[Item]:
    """The items that the first rule's lead to or make a pair with, and then those in pairs with two members or more."""
    least, family = _SHARE_OF_STRENGTH * first.strength, dict.fromkeys(first.items)
    for tie in ties(first.items, least):
        if len(tie.items) == 2 or set(tie.antecedent).issubset(first.items):
            family |= dict.fromkeys(tie.items)
    pairs = dict.fromkeys(tuple(sorted(tie.items)) for tie in ties(family, least) if len(tie.items) == 2)
    links = Counter(item for pair in pairs for item in pair)
    family |= dict.fromkeys(item for item, number in links.items() if number > 1)
    return list(family)[len(first.items) :]
