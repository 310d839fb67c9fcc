"""Says in plain words what a rule's counts mean."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from basketql.common.cells import Cells, Z, headline
from basketql.common.size_profile import ESTIMATE_ERROR
from basketql.common.wording import counted, percent, significant_digits
from basketql.use.chance import Chance

_FEW_BASKETS = 10
_STRONG_LIFT = 3
_ESTIMATED = "The rate in baskets of the same size is an estimate. `explain` counts it exactly in a source."
_NOT_CAUSE = "Association is not cause: a season, an offer or a kind of shopper may be behind both sides."


def in_words(
    antecedent: Sequence[str],
    consequent: Sequence[str],
    cells: Cells,
    chance: Chance,
    rule: Mapping[str, Any],
    segments: Sequence[Cells],
) -> list[str]:
    """`rule` has the measures, and whichever of a stored rule's details are known."""
    verdicts = [*_verdicts(cells, chance, rule), pooling_verdict(cells, segments), _ESTIMATED * chance.is_estimate]
    return [headline(antecedent, consequent, cells, chance.expected), *filter(None, verdicts), _NOT_CAUSE]


def _verdicts(cells: Cells, chance: Chance, rule: Mapping[str, Any]) -> Iterator[str]:
    lift, confidence, least = rule["lift"], rule["confidence"], chance.expected * chance.room_left
    noise = Z * math.sqrt(cells.variance * chance.expected / cells.expected)
    noise += ESTIMATE_ERROR * chance.expected * chance.is_estimate
    attracts, repels = cells.both > chance.expected + noise, cells.both < least - noise
    is_by_size = not attracts and not repels and abs(cells.both - cells.expected) > Z * math.sqrt(cells.variance)
    if max(cells.both, chance.expected) < _FEW_BASKETS:
        yield f"There are too few baskets to trust it: only {cells.both:,} hold{'s' * (cells.both == 1)} both sides."
    elif is_by_size:
        yield "Basket size may explain it: in baskets of these sizes, chance alone gives about as many with both sides."
    elif not attracts and not repels:
        yield "The sides are together about as often as chance would have them."
    if confidence >= 0.5 and lift < 1.2:
        usual = percent(cells.consequent / cells.baskets)
        yield f"Confidence is high, but the consequent is simply popular: it is in {usual} of all baskets."
    if repels:
        yield f"These repel: chance would put them together in {least:,.0f} baskets, not {cells.both:,}."
    if lift > _STRONG_LIFT and not is_by_size and not repels:
        if cells.both > _STRONG_LIFT * chance.expected:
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


def pooling_verdict(pooled: Cells, segments: Sequence[Cells]) -> str | None:
    """Mantel and Haenszel: compare the count with what each segment's own rates lead one to expect.

    Segments whose counts are unknown stand together as one, which can only hide an effect of pooling.
    """
    rest = Cells(*(total - sum(counts) for total, *counts in zip(pooled, *segments, strict=True)))
    strata = [cells for cells in (*segments, rest) if cells.baskets]
    expected = sum(cells.expected for cells in strata)
    excess, excess_within = pooled.both - pooled.expected, pooled.both - expected
    if len(strata) < 2 or not expected or abs(excess) <= Z * math.sqrt(pooled.variance):
        return None
    share = excess_within / excess
    is_chance = abs(excess_within) <= Z * math.sqrt(sum(cells.variance for cells in strata))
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
