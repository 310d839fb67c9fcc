"""Says in plain words what a rule's counts mean."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT
from basketql.common.wording import counted, percent, significant_digits

_Z = 1.959964
_FEW_BASKETS = 10
_STRONG_LIFT = 3
_NOT_CAUSE = "Association is not cause: a season, an offer or a kind of shopper may be behind both sides."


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
        middle = (self.both + _Z**2 / 2) / (self.antecedent + _Z**2)
        spread = _Z * math.sqrt(self.both * (1 - CONFIDENCE.of(self)) + _Z**2 / 4) / (self.antecedent + _Z**2)
        return max(middle - spread, 0), min(middle + spread, 1)


def in_words(
    antecedent: Sequence[str],
    consequent: Sequence[str],
    cells: Cells,
    rule: Mapping[str, Any],
    segments: Sequence[Cells],
) -> list[str]:
    """`rule` has the measures, and whichever of a stored rule's details are known."""
    pooling = _pooling_verdict(cells, segments)
    return [_headline(antecedent, consequent, cells), *_verdicts(cells, rule), *filter(None, [pooling]), _NOT_CAUSE]


def _headline(antecedent: Sequence[str], consequent: Sequence[str], cells: Cells) -> str:
    share = percent(CONFIDENCE.of(cells))
    left, right = (" and ".join(filter(None, [", ".join(side[:-1]), side[-1]])) for side in (antecedent, consequent))
    return (
        f"Of {counted(cells.antecedent, 'basket')} with {left}, {cells.both:,} ({share}) also held {right}, "
        f"{significant_digits(LIFT.of(cells))} times the usual rate."
    )


def _verdicts(cells: Cells, rule: Mapping[str, Any]) -> Iterator[str]:
    lift, confidence = rule["lift"], rule["confidence"]
    is_clear = abs(cells.both - cells.expected) > _Z * math.sqrt(cells.variance)
    if max(cells.both, cells.expected) < _FEW_BASKETS:
        yield f"There are too few baskets to trust it: only {cells.both:,} hold{'s' * (cells.both == 1)} both sides."
    elif not is_clear:
        yield "The sides are together about as often as chance would have them."
    if confidence >= 0.5 and lift < 1.2:
        usual = percent(cells.consequent / cells.baskets)
        yield f"Confidence is high, but the consequent is simply popular: it is in {usual} of all baskets."
    if lift < 1 and is_clear:
        yield f"These repel: chance would put them together in {cells.expected:,.0f} baskets, not {cells.both:,}."
    if lift > _STRONG_LIFT:
        yield f"A lift above {_STRONG_LIFT} is strong{'' if cells.both >= _FEW_BASKETS else ', if it holds'}."
        if cells.neither >= 0.9 * cells.baskets:
            yield (
                f"Lift is {significant_digits(lift)} because {percent(cells.neither / cells.baskets)} of baskets hold "
                f"neither; Kulczynski is {significant_digits(rule['kulczynski'])}, and ignores those baskets."
            )
    yield from _verdicts_on_details(cells, rule)


def _verdicts_on_details(cells: Cells, rule: Mapping[str, Any]) -> Iterator[str]:
    if rule.get("improvement") is not None and rule["improvement"] <= 0 and rule["lift"] > 1:
        yield "It is redundant: a simpler rule is at least as confident."
    if 2 * (rule.get("top_customer_baskets") or 0) > cells.both:
        yield f"It is mostly one customer, who has {rule['top_customer_baskets']:,} of its {cells.both:,} baskets."
    if rule.get("holds") is not None:
        lift = (
            "" if rule.get("holdout_lift") is None else f", with a lift of {significant_digits(rule['holdout_lift'])}"
        )
        verdict = "It holds" if rule["holds"] else "It is not confirmed"
        yield f"{verdict} in the held-out baskets, of which {rule['holdout_count']:,} have both sides{lift}."
    if rule.get("folds_found") is not None:
        found, held = counted(rule["folds_found"], "training part"), counted(rule["folds_held"], "test part")
        yield f"It was found in {found}, and held in {held}."


def _pooling_verdict(pooled: Cells, segments: Sequence[Cells]) -> str | None:
    """Mantel and Haenszel: compare the count with what each segment's own rates lead one to expect.

    Segments whose counts are unknown stand together as one, which can only hide an effect of pooling.
    """
    rest = Cells(*(total - sum(counts) for total, *counts in zip(pooled, *segments, strict=True)))
    strata = [cells for cells in (*segments, rest) if cells.baskets]
    expected = sum(cells.expected for cells in strata)
    excess, excess_within = pooled.both - pooled.expected, pooled.both - expected
    if len(strata) < 2 or not expected or abs(excess) <= _Z * math.sqrt(pooled.variance):
        return None
    share = excess_within / excess
    is_chance = abs(excess_within) <= _Z * math.sqrt(sum(cells.variance for cells in strata))
    if share > (0.5 if is_chance else 0.1):
        return None
    return (
        f"Pooling alone creates it: within the segments, lift is {pooled.both / expected:.2f}. "
        "The segments differ in how often they hold each side."
    )


def absent_count(below: int | None) -> str:
    return f"fewer than {below:,}" if below else "unknown"


def change_cells(change: Mapping[str, Any]) -> tuple[str, ...]:
    """A row of `diff` for people: what happened, the verdict, the rule, and its counts before and after."""

    def state(side: str) -> str:
        if (count := change[f"{side}_count"]) is not None:
            shares = (change[f"{side}_{name}"] for name in ("support", "confidence"))
            return f"{count:,} [{', '.join('unknown' if share is None else percent(share) for share in shares)}]"
        return absent_count(change[f"{side}_count_below"])

    is_exact = None not in (change["old_count"], change["new_count"])
    verdict = "significant" if change["is_significant"] else "wobble" if is_exact else "may be a wobble"
    if change["p_value"] is None and "unknown" in (state("old"), state("new")):
        verdict = "not comparable"
    elif all(change[f"old_{name}"] == change[f"new_{name}"] for name in ("support", "confidence")):
        verdict = "same counts"
    return change["change"], verdict, f"{change['antecedent']} ⇒ {change['consequent']}", state("old"), state("new")
