"""The rules that may be findings."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from basketql.common.cells import Cells
from basketql.common.size_profile import SizeProfile
from basketql.db.engine import Engine, where
from basketql.judge.item_sizes import ItemSizes
from basketql.options.settings import Settings
from basketql.search.rules import Rules

LONGEST_RULE = 4
# In the pooled baskets, and in each segment.
_MOST_RULES, _MOST_RULES_OF_A_SEGMENT = 400, 40
_SHARE_OF_FOLDS = 0.8


class Item(NamedTuple):
    label: str
    key: str


class Candidate(NamedTuple):
    """A rule with one item on the right, which is the last of `items`."""

    items: tuple[Item, ...]
    antecedent_id: int
    consequent_id: int
    cells: Cells
    # For each item on the left, the counts of both sides and of the antecedent without it.
    simpler: tuple[tuple[int, int], ...]
    design_effect: float
    # The count that allows for basket size, once it has been counted or estimated.
    expected: float | None

    @property
    def antecedent(self) -> tuple[Item, ...]:
        return self.items[:-1]

    @property
    def consequent(self) -> Item:
        return self.items[-1]

    @property
    def chance(self) -> float:
        return max(self.expected or 0, self.cells.expected)

    @property
    def strength(self) -> float:
        return math.log(self.cells.both / self.chance)

    @property
    def weight(self) -> float:
        """It grows with the count and with the lift. Long rules and those of few customers weigh less."""
        deviance = self.cells.both * (self.strength - 1) + self.chance
        return deviance / math.sqrt(self.design_effect) / len(self.antecedent)


def shortlist(
    engine: Engine, rules: Rules, sizes: ItemSizes, settings: Settings
) -> Iterator[tuple[int, list[Candidate], SizeProfile | None]]:
    """For each segment that has any."""
    rows = engine.rows(
        "judge/shortlist",
        rules=rules,
        longest=LONGEST_RULE,
        has_expected="expected_count" in rules.details and bool(sizes.rows),
        least_folds=math.ceil(_SHARE_OF_FOLDS * (settings.folds or 0)),
        most=_MOST_RULES,
        most_in_segment=_MOST_RULES_OF_A_SEGMENT,
        sizes=sizes.rows,
        is_targeted=settings.is_targeted,
    )
    totals = engine.run(f"SELECT segment_id, counts FROM {where(sizes.rows, 'code = 0')}") if sizes.rows else []
    counts: dict[int, dict[str | None, str]] = defaultdict(dict, {segment: {None: all_} for segment, all_ in totals})
    for segment, of_segment in groupby(rows, itemgetter(0)):
        candidates = []
        for (left_id, right_id, *cells, effect, expected), members in groupby(of_segment, itemgetter(slice(1, 9))):
            labels, keys, with_consequent, others, by_size = zip(*(row[9:] for row in members), strict=True)
            items = tuple(map(Item, labels, keys, strict=True))
            simpler = tuple(zip(with_consequent, others, strict=True))[:-1]
            candidates.append(Candidate(items, left_id, right_id, Cells(*cells), simpler, effect, expected))
            counts[segment].update(zip(keys, by_size, strict=True))
        yield segment, candidates, SizeProfile(sizes.described, counts[segment]) if sizes.rows else None
