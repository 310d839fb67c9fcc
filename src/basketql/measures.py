"""The registry of measures: each is one SQL expression over a rule's four counts."""

from typing import NamedTuple


class Counts(NamedTuple):
    """SQL for the baskets that hold both sides, the antecedent, the consequent, and for all baskets."""

    both: str = "support_count"
    antecedent: str = "antecedent_count"
    consequent: str = "consequent_count"
    baskets: str = "basket_count"


class Measure(NamedTuple):
    name: str
    formula: str
    meaning: str

    def sql(self, counts: Counts) -> str:
        # Counts become doubles before they are multiplied: a product of two of them can pass 64 bits.
        return self.formula.format(
            **{name: f"CAST({sql} AS DOUBLE PRECISION)" for name, sql in counts._asdict().items()}
        )


SUPPORT = Measure("support", "{both} / {baskets}", "Share of all baskets that hold both sides.")
CONFIDENCE = Measure(
    "confidence", "{both} / {antecedent}", "Share of the baskets with the antecedent that also hold the consequent."
)
LIFT = Measure(
    "lift",
    "({both} * {baskets}) / ({antecedent} * {consequent})",
    "Confidence divided by the consequent's share of all baskets. 1 means that the sides are independent.",
)
MEASURES = (SUPPORT, CONFIDENCE, LIFT)

# Ranks a summary's best rules. The normal interval is cautious where it matters: it is 0 below four baskets.
LIFT_LOWER_BOUND = Measure(
    "lift_lower_bound",
    "greatest({both} - 1.96 * sqrt({both} * (1 - {both} / {baskets})), 0) * {baskets} / ({antecedent} * {consequent})",
    "Lift with the count of both sides at the low end of its 95% interval.",
)
