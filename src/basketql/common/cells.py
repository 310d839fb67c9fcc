"""A rule's 2x2 table, and the one sentence that states it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT
from basketql.common.wording import counted, joined, percent, significant_digits

Z = 1.959964


class Cells(NamedTuple):
    """Baskets with both sides, with the antecedent, with the consequent, and all baskets."""

    both: int
    antecedent: int
    consequent: int
    baskets: int

    @property
    def neither(self) -> int:
        return self.baskets - self.antecedent - self.consequent + self.both

    @property
    def expected(self) -> float:
        return self.antecedent * self.consequent / self.baskets

    @property
    def variance(self) -> float:
        """Of the count of both sides, if they were independent."""
        outside = (self.baskets - self.antecedent) * (self.baskets - self.consequent)
        return self.expected * outside / (self.baskets * max(self.baskets - 1, 1))

    def confidence_interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        middle = (self.both + Z**2 / 2) / (self.antecedent + Z**2)
        spread = Z * math.sqrt(self.both * (1 - CONFIDENCE.of(self)) + Z**2 / 4) / (self.antecedent + Z**2)
        return max(middle - spread, 0), min(middle + spread, 1)


def headline(antecedent: Sequence[str], consequent: Sequence[str], cells: Cells, expected: float | None) -> str:
    """`expected` is the count that allows for basket size, if that is known."""
    lift, within_sizes = LIFT.of(cells), ""
    if expected and not math.isclose(expected, cells.expected):
        adjusted = cells.both / expected
        times = f"{adjusted:.1f}" if 0.95 <= adjusted < 9.95 else significant_digits(adjusted)
        # Where size explains three quarters of the lift, and little is left.
        word = "but" if adjusted < 1.5 and (adjusted - 1) * (lift - 1) < (lift - 1) ** 2 / 4 else "and"
        within_sizes = f", {word} {times} times the rate in baskets of the same size"
    return (
        f"Of {counted(cells.antecedent, 'basket')} with {joined(antecedent)}, {cells.both:,} "
        f"({percent(CONFIDENCE.of(cells))}) also held {joined(consequent)}, "
        f"{significant_digits(lift)} times the usual rate{within_sizes}."
    )
