"""Has a warehouse or a Parquet reader leave out the lines that a window of days does not need, before they travel."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from basketql.db.templates import render
from basketql.options.source import Pick
from basketql.read.days import CheckNewest, Window, last_day_of_trade, resolve_window, up_to_now
from basketql.read.source import Narrowed, Source, SqlSource


class _Span(NamedTuple):
    """The baskets whose lines run from one day to another. Lines without a basket are in spans of their own."""

    first_day: date | None
    last_day: date | None
    has_untimed: int
    is_keyless: int
    basket_count: int
    line_count: int


def narrow_to_window(
    source: Source, picks: Mapping[str, Pick], check_newest: CheckNewest, is_exact: bool
) -> Window | None:
    """None where all lines must be read. A basket's time is that of its first line, so the source sums up all.

    Unless `is_exact`, all lines of the days that the window's baskets or their neighbours reach are sent.
    """
    if not isinstance(source, SqlSource) or not (spelling := source.spelling(picks)):
        return None
    own = {alias: pick for alias, pick in picks.items() if pick.option == "basket" or alias == "time"}
    values = {"keys": spelling.keys, "time": spelling.time, "baskets": source.selection(own)}
    spans = _spans(source, render("read/narrow/spans", **values), own)
    if not (baskets := [span for span in spans if not span.is_keyless]):
        return None
    days: Counter[date] = Counter()
    for span in baskets:
        days.update({span.first_day: span.basket_count} if span.first_day else {})
    check_newest(last_day_of_trade(up_to_now(days, source.options.last_day)))
    window = resolve_window(source, days)

    timed = [(span.first_day, span.last_day, span) for span in baskets if span.first_day and span.last_day]
    # Only these have lines on both sides of an end of the window.
    crossing = [
        (first, last, span)
        for first, last, span in timed
        if (window.holds(first) and (span.has_untimed or not window.holds(last)))
        or (window.since and first < window.since <= last)
    ]
    reach = Window(
        window.since and min([window.since, *(first for first, _, _ in crossing)]),
        window.until and max([window.until, *(last for _, last, _ in crossing)]),
    )
    is_in_reach = reach.condition(spelling.time, spelling.day)
    if any(span.has_untimed for *_, span in crossing):
        is_in_reach = f"({is_in_reach} OR {spelling.time} IS NULL)"
    has_keyless = len(baskets) < len(spans)
    sql = render(
        "read/narrow/window",
        **values,
        lines=source.selection(picks),
        aliases=list(picks),
        is_inside=lambda time: window.condition(time, spelling.day),
        is_in_reach=is_in_reach,
        has_crossing=is_exact and bool(crossing),
        has_keyless=has_keyless,
    )
    source.narrowed = Narrowed(sql, None if has_keyless else reach.since)
    return window._replace(
        outside=sum(span.line_count for first, _, span in timed if not window.holds(first)),
        without_time=sum(span.line_count for span in baskets if not span.first_day),
    )


def _spans(source: SqlSource, sql: str, picks: Mapping[str, Pick]) -> list[_Span]:
    """None of them for a dialect that does not take the statement, or for a day that no calendar has."""
    if source.fault_in(sql):
        return []
    rows = source.bring(
        Narrowed(sql), {**picks, **{name: Pick("other", name) for name in _Span._fields}}, _Span._fields
    )
    try:
        return [
            _Span(_day(first), _day(last), *map(int, numbers))
            for first, last, *numbers in source.engine.run(f"FROM {rows}")
        ]
    except ValueError:
        return []


def _day(value: object) -> date | None:
    return None if value is None else date.fromisoformat(str(value)[:10])


def narrow_to_newer(source: Source, picks: Mapping[str, Pick], day: date) -> None:
    """Where it can, the source sends only the lines from `day` on, and those without a time."""
    if isinstance(source, SqlSource) and (spelling := source.spelling(picks)):
        is_newer = Window(day).condition(spelling.time, spelling.day)
        sql = render("read/narrow/newer", lines=source.selection(picks), is_newer=is_newer, time=spelling.time)
        source.narrowed = Narrowed(sql, day)
