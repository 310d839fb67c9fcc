"""The registry of measures: each is one SQL expression over a rule's four counts, valid in DuckDB and PostgreSQL."""

import math
import re
from collections.abc import Sequence
from functools import cache
from types import CodeType
from typing import Any, NamedTuple


class Counts(NamedTuple):
    """SQL for the baskets that hold both sides, the antecedent, the consequent, and for all baskets."""

    both: str = "support_count"
    antecedent: str = "antecedent_count"
    consequent: str = "consequent_count"
    baskets: str = "basket_count"

    def as_doubles(self) -> dict[str, str]:
        """Counts become doubles before they are multiplied: a product of two of them can pass 64 bits."""
        return {letter: f"CAST({sql} AS DOUBLE PRECISION)" for letter, sql in zip(LETTERS, self, strict=True)}


LETTERS = ("ac", "a", "c", "n")
LEGEND = "Of n baskets, a hold the antecedent, c the consequent, and ac both."
# With these a formula is Python too. NaN stands for NULL, since arithmetic passes it on in the same way.
_SQL_FUNCTIONS = {
    "nullif": lambda value, other: math.nan if value == other else value,
    "greatest": max,
    "sqrt": math.sqrt,
}


@cache
def _compiled(formula: str) -> CodeType:
    """`explain` may evaluate a formula a million times."""
    return compile(formula, "<measure>", "eval")


class Measure(NamedTuple):
    """`formula` is over LETTERS. A measure is NULL where it is infinite or undefined."""

    name: str
    formula: str
    range: str
    neutral: str
    meaning: str
    use: str
    is_null_invariant: bool = False

    def sql(self, counts: Counts) -> str:
        doubles = counts.as_doubles()
        return re.sub(r"\b(ac|a|c|n)\b", lambda letter: doubles[letter[0]], self.formula)

    def of(self, counts: Sequence[int], **more: float) -> float:
        """The value for four numbers in the order of `Counts`, or NaN. For formulas of `_SQL_FUNCTIONS` alone."""
        letters = dict(zip(LETTERS, map(float, counts), strict=True))
        return float(eval(_compiled(self.formula), _SQL_FUNCTIONS | letters | more))

    @property
    def readable(self) -> str:
        """The formula without its guards against a division by zero."""
        if self.name == "mutual_information":
            return "the sum over the four cells of (cell / n) * log2(cell / expected cell)"
        return (
            re.sub(r"nullif\((.*?), 0\)", r"(\1)", self.formula)
            .replace("(a)", "a")
            .replace("CAST(", "")
            .replace(" AS BIGINT)", "")
        )


def _information(cell: str, row: str, column: str) -> str:
    return f"coalesce(({cell}) * ln(nullif({cell}, 0) * n / nullif(({row}) * ({column}), 0)), 0)"


_EXCESS = "(ac * n - a * c)"
_MARGINS = "nullif(a * c * (n - a) * (n - c), 0)"
_AGREE, _DISAGREE = "ac * (n - a - c + ac)", "(a - ac) * (c - ac)"
_CELLS = (("ac", "a", "c"), ("a - ac", "a", "n - c"), ("c - ac", "n - a", "c"), ("n - a - c + ac", "n - a", "n - c"))

SUPPORT = Measure(
    "support", "ac / n", "0 to 1", "", "Share of all baskets that hold both sides.", "To see how much a rule matters."
)
CONFIDENCE = Measure(
    "confidence",
    "ac / nullif(a, 0)",
    "0 to 1",
    "c / n",
    "Share of the baskets with the antecedent that also hold the consequent.",
    "To predict. It flatters popular consequents.",
)
LIFT = Measure(
    "lift",
    "(ac * n) / nullif(a * c, 0)",
    "0 and up",
    "1",
    "Confidence divided by the consequent's share of all baskets. 1 means that the sides are independent.",
    "To find surprises. It swells with rare items, and with baskets that hold neither side.",
)
MEASURES = (
    SUPPORT,
    CONFIDENCE,
    LIFT,
    Measure(
        "coverage", "a / n", "0 to 1", "", "Share of all baskets that hold the antecedent.", "To size an audience."
    ),
    Measure(
        "leverage",
        f"{_EXCESS} / (n * n)",
        "-0.25 to 0.25",
        "0",
        "Support, less the support that independent sides would have.",
        "To rank by extra baskets. It favours common items.",
    ),
    Measure(
        "conviction",
        "a * (n - c) / nullif(n * (a - ac), 0)",
        "0 and up",
        "1",
        "How many times as often the rule would fail if the sides were independent. NULL if it never fails.",
        "To find rules that come close to implications.",
    ),
    Measure(
        "added_value",
        f"{_EXCESS} / nullif(a * n, 0)",
        "-1 to 1",
        "0",
        "Confidence, less the consequent's share of all baskets.",
        "To state a gain in percentage points.",
    ),
    Measure(
        "certainty",
        f"{_EXCESS} / nullif(a * (n - c), 0)",
        "up to 1",
        "0",
        "Added value as a share of the most that could be added.",
        "To compare rules whose consequents differ in popularity.",
    ),
    Measure(
        "zhang",
        f"{_EXCESS} / nullif(greatest(ac * (n - a), a * (c - ac)), 0)",
        "-1 to 1",
        "0",
        "Confidence with the antecedent less confidence without it, divided by the larger of the two.",
        "To put attraction and repulsion on one scale.",
    ),
    Measure(
        "odds_ratio",
        f"{_AGREE} / nullif({_DISAGREE}, 0)",
        "0 and up",
        "1",
        "The odds of the consequent with the antecedent, divided by its odds without.",
        "For clinical and survey data, and samples that were chosen by outcome.",
    ),
    Measure(
        "yules_q",
        f"{_EXCESS} / nullif({_AGREE} + {_DISAGREE}, 0)",
        "-1 to 1",
        "0",
        "The odds ratio, brought to a range of -1 to 1.",
        "In place of the odds ratio, where that is infinite.",
    ),
    Measure(
        "relative_risk",
        "ac * (n - a) / nullif(a * (c - ac), 0)",
        "0 and up",
        "1",
        "The consequent's rate with the antecedent, divided by its rate without.",
        "To compare the exposed with the unexposed.",
    ),
    Measure(
        "phi",
        f"{_EXCESS} / sqrt({_MARGINS})",
        "-1 to 1",
        "0",
        "The correlation between holding the antecedent and holding the consequent.",
        "As a symmetric size of the effect.",
    ),
    Measure(
        "chi_squared",
        f"n * {_EXCESS} * {_EXCESS} / {_MARGINS}",
        "0 to n",
        "0",
        "Pearson's statistic for the 2x2 table, without a continuity correction.",
        "To weigh evidence, of either sign. With few baskets, use p_value.",
    ),
    Measure(
        "mutual_information",
        f"greatest({' + '.join(_information(*cell) for cell in _CELLS)}, 0) / (n * 0.6931471805599453)",
        "0 to 1",
        "0",
        "The bits that one side tells about the other.",
        "To choose items as features for a model.",
    ),
    Measure(
        "jaccard",
        "ac / nullif(a + c - ac, 0)",
        "0 to 1",
        "1/3",
        "Share of the baskets with either side that hold both.",
        "To cluster items.",
        is_null_invariant=True,
    ),
    Measure(
        "cosine",
        "ac / sqrt(nullif(a * c, 0))",
        "0 to 1",
        "0.5",
        "The geometric mean of the confidences in both directions.",
        "To find items that are alike.",
        is_null_invariant=True,
    ),
    Measure(
        "kulczynski",
        "ac * (a + c) / nullif(2 * a * c, 0)",
        "0 to 1",
        "0.5",
        "The mean of the confidences in both directions.",
        "In place of lift when most baskets hold neither side. Read it with imbalance.",
        is_null_invariant=True,
    ),
    Measure(
        "all_confidence",
        "ac / nullif(greatest(a, c), 0)",
        "0 to 1",
        "0.5",
        "The lower of the confidences in both directions.",
        "To find bundles, whose sides each imply the other.",
        is_null_invariant=True,
    ),
    Measure(
        "max_confidence",
        "ac / nullif(least(a, c), 0)",
        "0 to 1",
        "0.5",
        "The higher of the confidences in both directions.",
        "To find accessories, which are seldom bought alone.",
        is_null_invariant=True,
    ),
    Measure(
        "imbalance",
        "abs(a - c) / nullif(a + c - ac, 0)",
        "0 to 1",
        "0",
        "How unequally common the sides are.",
        "To tell a one-sided rule from a mutual one.",
        is_null_invariant=True,
    ),
    Measure(
        "null_count",
        "CAST(n - a - c + ac AS BIGINT)",
        "0 to n",
        "",
        "Baskets that hold neither side.",
        "To see what lift rests on.",
    ),
)

# Ranks a report's rules. The normal interval is cautious where it matters: it is 0 below four baskets.
LIFT_LOWER_BOUND = Measure(
    "lift_lower_bound",
    "greatest(ac - 1.96 * sqrt(ac * (1 - ac / n)), 0) * n / (a * c)",
    "0 and up",
    "1",
    "Lift with the count of both sides at the low end of its 95% interval.",
    "To rank rules without favouring those of few baskets.",
)

# Beside the counts, it needs `simpler`: the best confidence of a smaller antecedent that is not empty, or else 0.
# In SQL, that is a column. The confidence of the empty antecedent is c / n.
IMPROVEMENT = Measure(
    "improvement",
    f"{CONFIDENCE.formula} - greatest(simpler, c / n)",
    "-1 to 1",
    "0",
    "Confidence, less the best confidence of any simpler rule, the one with the empty antecedent included.",
    "To drop rules whose extra items add nothing.",
)

# It needs `variance`: what the baskets' sizes would have if the items were independent.
ROOM_LEFT = Measure(
    "room_left",
    "greatest(1 - (n - a) * (n - c) / greatest(variance * n * n - a * (n - a) - c * (n - c), 1), 0)",
    "0 to 1",
    "1",
    "The lift that two items have by chance in baskets of one size. It is Hájek's approximation, on the low side.",
    "To tell repulsion from a lack of room.",
)


def measures() -> list[dict[str, Any]]:
    """Each measure's name, formula, range, neutral value, meaning and use."""
    return [measure._asdict() | {"formula": measure.readable} for measure in MEASURES]
