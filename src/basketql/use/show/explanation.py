"""What `explain` found."""

from typing import Any

from basketql.common.display import GAP, Grid, Lines, Part
from basketql.common.wording import percent
from basketql.use.explain.explanation import Explanation
from basketql.use.show.listings import as_number

_SEGMENTS_SHOWN = 30


def in_short(rule: Explanation) -> list[Part]:
    title = f"{', '.join(rule.antecedent)} ⇒ {', '.join(rule.consequent)}  ({rule.origin})"
    return [Lines([title]), GAP, _two_by_two(rule), GAP, Lines([f"- {sentence}" for sentence in rule.reading])]


def in_full(rule: Explanation) -> list[Part]:
    parts, right = in_short(rule), ", ".join(rule.consequent)
    if rule.confidence_interval and rule.lift_interval:
        intervals = {"confidence": rule.confidence_interval, "lift": rule.lift_interval}
        rows = [
            (name, as_number(value), " to ".join(map(as_number, intervals.get(name, ()))))
            for name, value in rule.measures.items()
        ]
        parts += [GAP, Grid([("measure", "value", "95% interval"), *rows], "<><")]
        simpler = [
            (
                f"{', '.join(x.antecedent) or '(any basket)'} ⇒ {right}",
                percent(x.confidence),
                f"{x.lift:,.2f}",
                f"{x.support_count:,}",
            )
            for x in rule.simpler_rules
        ]
        parts += [GAP, Grid([("simpler rule", "confidence", "lift", "count"), *simpler], "<>>>")]
    if rule.segments:
        parts += [GAP, *_by_segment(rule)]
    return parts


def _two_by_two(rule: Explanation) -> Part:
    def less(total: Any, part: Any) -> Any:
        return None if total is None or part is None else total - part

    both, left, right, total = rule.support_count, rule.antecedent_count, rule.consequent_count, rule.basket_count
    stored = [rule.missing if count is None else count for count in (both, left, right)]
    rows = [
        ("with the left side", stored[0], less(left, both), stored[1]),
        ("without it", less(right, both), less(less(total, left), less(right, both)), less(total, left)),
        ("all", stored[2], less(total, right), total),
    ]
    cells = [["?" if cell is None else as_number(cell) for cell in row] for row in rows]
    return Grid([("baskets", "with the right side", "without it", "all"), *cells], "<>>>")


def _by_segment(rule: Explanation) -> list[Part]:
    largest = sorted(rule.segments, key=lambda segment: -segment.basket_count)[:_SEGMENTS_SHOWN]
    rows = [
        (
            segment.segment,
            f"{segment.basket_count:,}",
            segment.missing if segment.support_count is None else f"{segment.support_count:,}",
            "" if segment.confidence is None else percent(segment.confidence),
            "" if segment.lift is None else f"{segment.lift:,.2f}",
        )
        for segment in rule.segments
        if segment in largest
    ]
    more = len(rule.segments) - len(rows)
    table = Grid([("segment", "baskets", "count", "confidence", "lift"), *rows], "<>>>>")
    return [table, Lines([f"{more:,} smaller segments are not shown. --json has them all."] * bool(more))]
