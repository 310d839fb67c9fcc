"""Estimates a rule's expected count from each item's baskets by size, where the rule itself was not counted by size."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from basketql.common.cells import Cells

# On shuffled baskets, nearly all estimates are off by less than this share.
ESTIMATE_ERROR = 0.1


class SizeClass(NamedTuple):
    mean_size: float
    # The share of its baskets that are in the class before, once the consequent is not counted.
    leaving: float


class _Single(NamedTuple):
    total: int
    baskets: list[int]
    shares: list[float]


class SizeProfile:
    """`counts` has each item's baskets in the classes as JSON, and under None those of all baskets."""

    def __init__(self, classes: Sequence[Sequence[float]], counts: Mapping[str | None, str]) -> None:
        self.counts = counts
        self._sizes, self._leaving = zip(*classes, strict=True)
        self._baskets: list[int] = json.loads(counts[None])
        self._single = cache(self._read)

    def expected(self, left: Sequence[str], right: Sequence[str], cells: Cells) -> float:
        """As sql/judge/with_expected.sql has it."""
        if len(left) == 1 < len(right):
            return self.expected(right, left, cells._replace(antecedent=cells.consequent, consequent=cells.antecedent))
        x, y = self._spread(left, cells.antecedent), self._spread(right, cells.consequent)
        x_gains, y_gains = self._gains(self._spread([*left, *right], cells.both)), self._gains(y)
        return sum(
            max(a + more_a, 0) * (c + more) / max(n + more, c + more)
            for a, more_a, c, more, n in zip(x, x_gains, y, y_gains, self._baskets, strict=True)
            if c + more > 0
        )

    def _gains(self, baskets: Sequence[float]) -> list[float]:
        """What each class gains when these baskets count one item fewer."""
        leaving = [n * share for n, share in zip(baskets, self._leaving, strict=True)]
        return [come - gone for come, gone in zip([*leaving[1:], 0], leaving, strict=True)]

    def _spread(self, keys: Sequence[str], count: int) -> Sequence[float]:
        """Where the `count` baskets of an itemset lie. Those that chance does not explain lie as its rarest item's."""
        rarest, *others = sorted(map(self._single, keys))
        if not others:
            return rarest.baskets
        found: Sequence[float] = rarest.baskets
        used = [1 - share for share in rarest.shares]
        for other in others:
            # Items that share a basket of a given size compete for its room, by Hájek's approximation.
            found = [
                n and n * share * max(1 - room * (1 - share) / size, 0)
                for n, share, room, size in zip(found, other.shares, used, self._sizes, strict=True)
            ]
            used = [room + 1 - share for room, share in zip(used, other.shares, strict=True)]
        found, fitting = (
            [n * (size > len(keys) - 1) for n, size in zip(x, self._sizes, strict=True)]
            for x in (found, rarest.baskets)
        )
        if (by_chance := sum(found)) >= count:
            return [n * count / (by_chance or 1) for n in found]
        share = (count - by_chance) / (sum(fitting) or 1)
        return [n + share * more for n, more in zip(found, fitting, strict=True)]

    def _read(self, key: str) -> _Single:
        counts = json.loads(self.counts[key])
        return _Single(sum(counts), counts, [n / (total or 1) for n, total in zip(counts, self._baskets, strict=True)])
