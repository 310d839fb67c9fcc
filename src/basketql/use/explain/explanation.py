"""Everything that `explain` says about one rule, from the counts of its subsets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from basketql.common.cells import Cells
from basketql.common.display import Displayed, Part
from basketql.common.errors import InputError
from basketql.common.measures import CONFIDENCE, IMPROVEMENT, LIFT
from basketql.use.chance import Chance
from basketql.use.sentences import in_words
lazy from basketql.use.show.explanation import in_short

_SIMPLER_RULES = 5


@dataclass(frozen=True)
class SimplerRule:
    antecedent: list[str]
    support_count: int
    confidence: float
    lift: float


@dataclass(frozen=True)
class InSegment:
    """A count is None where it was not stored. `missing` says what that means."""

    segment: str
    basket_count: int
    support_count: int | None
    antecedent_count: int | None
    consequent_count: int | None
    confidence: float | None
    lift: float | None
    missing: str


@dataclass(frozen=True, repr=False)
class Explanation(Displayed):
    """A count is None where it was not stored. `missing` says what that means: "fewer than 20", or "unknown"."""

    antecedent: list[str]
    consequent: list[str]
    origin: str
    basket_count: int
    support_count: int | None
    antecedent_count: int | None
    consequent_count: int | None
    missing: str
    reading: list[str]
    segments: list[InSegment]
    # The measures, and what else the run has of the rule. Intervals are Wilson's, at 95%.
    measures: dict[str, Any] = field(default_factory=dict)
    confidence_interval: tuple[float, float] | None = None
    lift_interval: tuple[float, float] | None = None
    # The most confident first. The last has the empty antecedent.
    simpler_rules: list[SimplerRule] = field(default_factory=list)
    # Whether expected_count and adjusted_lift come from the items' counts by size, and not from a count of the rule.
    is_estimate: bool = False

    def _parts(self) -> list[Part]:
        return in_short(self)


class SubsetCounts(NamedTuple):
    """Counts of itemsets, each given by its bits. The antecedent's items are the low bits."""

    basket_count: int
    counts: Mapping[int, int]
    missing: str = "unknown"


class Sides(NamedTuple):
    antecedent: list[str]
    consequent: list[str]

    @property
    def bits(self) -> tuple[int, int, int]:
        left = 2 ** len(self.antecedent) - 1
        both = 2 ** (len(self.antecedent) + len(self.consequent)) - 1
        return both, left, both - left

    def counts(self, subsets: SubsetCounts) -> list[int | None]:
        return [subsets.counts.get(bits) for bits in self.bits]

    def cells(self, subsets: SubsetCounts) -> Cells | None:
        known = [count for count in self.counts(subsets) if count is not None]
        return Cells(known[0], known[1], known[2], subsets.basket_count) if len(known) == 3 else None


class Counted(NamedTuple):
    """A rule's counts in each segment. The rest is of the segment that was asked for, if its counts are known."""

    sides: Sides
    origin: str
    by_segment: dict[str | None, SubsetCounts]
    details: dict[str, Any]
    chance: Chance | None
    needs_no_adjusting: bool = False


def sides_of(items: Sequence[tuple[object, str]], left: int) -> Sides:
    if len(set(items)) < len(items):
        raise InputError("An item may be named once, on one side of the rule.")
    labels = [label for _, label in items]
    return Sides(labels[:left], labels[left:])


def explanation(
    counted: Counted, origin: str, pooled: SubsetCounts, segments: Mapping[str, SubsetCounts], measures: dict[str, Any]
) -> Explanation:
    sides, chance = counted.sides, counted.chance
    left, right = sorted(sides.antecedent), sorted(sides.consequent)
    in_segments = [_in_segment(sides, name, subsets) for name, subsets in sorted(segments.items())]
    cells, (both, antecedent, consequent) = sides.cells(pooled), sides.counts(pooled)
    common = (left, right, origin, pooled.basket_count, both, antecedent, consequent, pooled.missing)
    if not cells:
        which = "a number of baskets that is unknown" if pooled.missing == "unknown" else f"{pooled.missing} baskets"
        return Explanation(
            *common, [f"The run did not store this rule. It is in {which}. Name the source to count it."], in_segments
        )
    if not chance:
        return Explanation(
            *common, [f"No basket holds all of {', '.join(right if cells.antecedent else left)}."], in_segments
        )

    simpler = _simpler_rules(sides, pooled, cells)
    if measures.get("improvement") is None and len(simpler) == 2 ** len(left) - 1:
        best_confidence = max((rule.confidence for rule in simpler[1:]), default=0)
        measures = measures | {"improvement": IMPROVEMENT.of(cells, simpler=best_confidence)}
    known = [found for subsets in segments.values() if (found := sides.cells(subsets))]
    if measures.get("expected_count"):
        measures = measures | {"adjusted_lift": cells.both / measures["expected_count"]}
    if counted.needs_no_adjusting:
        measures = measures | {"adjusted_p_value": measures["p_value"]}
    sentences = in_words(left, right, cells, chance, measures, known)
    low, high = cells.confidence_interval()
    usual = cells.consequent / cells.baskets
    best = sorted(simpler[1:], key=lambda rule: (-rule.confidence, len(rule.antecedent), rule.antecedent))
    shown = [*best[:_SIMPLER_RULES], simpler[0]]
    intervals = (low, high), (low / usual, high / usual)
    return Explanation(*common, sentences, in_segments, measures, *intervals, shown, chance.is_estimate)


def _simpler_rules(sides: Sides, subsets: SubsetCounts, cells: Cells) -> list[SimplerRule]:
    _, left, right = sides.bits
    counts = {0: subsets.basket_count, **subsets.counts}
    rules = []
    for bits in range(left):
        if bits in counts and bits | right in counts:
            items = sorted(item for place, item in enumerate(sides.antecedent) if bits >> place & 1)
            simpler = cells._replace(both=counts[bits | right], antecedent=counts[bits])
            rules.append(SimplerRule(items, simpler.both, CONFIDENCE.of(simpler), LIFT.of(simpler)))
    return rules


def _in_segment(sides: Sides, name: str, subsets: SubsetCounts) -> InSegment:
    cells, (both, antecedent, consequent) = sides.cells(subsets), sides.counts(subsets)
    confidence = CONFIDENCE.of(cells) if cells and cells.antecedent else None
    lift = LIFT.of(cells) if cells and cells.expected else None
    return InSegment(name, subsets.basket_count, both, antecedent, consequent, confidence, lift, subsets.missing)
