"""Keeps the baskets of a window of days."""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from basketql.common.errors import InputError
from basketql.common.wording import counted
from basketql.db.engine import Table, where
from basketql.read.lines import Lines, Window

_USUAL_CLOSURE = timedelta(days=7)


def keep_window(lines: Lines, facts: Table, needs_time: bool, check_newest: Callable[[date | None], None]) -> None:
    """With `needs_time`, baskets without a time are left out even where there is no window."""
    source, engine, options = lines.source, lines.source.engine, lines.source.options
    since, until = options.first_day, options.last_day
    days: dict[date, int] = dict(engine.rows("read/clean/days", facts=facts))
    # Somewhere it is tomorrow already.
    end = until or datetime.now(UTC).date() + timedelta(days=1)
    past = {day: baskets for day, baskets in days.items() if day <= end}
    newest = _last_day_of_trade(past)
    check_newest(newest)
    if not (since or until or options.last or needs_time) or not facts.rows:
        return
    if not days:
        raise InputError(f"No line of {source.description} has a time in --time {options.time}.")
    first, last, future_baskets = min(days), max(days), 0
    if options.last and not until:
        until, future_baskets = max(past, default=end), sum(days.values()) - sum(past.values())
        if newest and newest < until:
            raise InputError(
                f"The newest basket of {source.description} is of {until}, long after nearly all others, which end on "
                f"{newest}. If its date is mistyped, add --until {newest}. If it is right, add --until {until}."
            )
    if options.last and until:
        since = options.start_of_last(until)
    bounds = [f"time::DATE {sign} '{day}'" for sign, day in ((">=", since), ("<=", until)) if day]
    is_inside = " AND ".join(["time IS NOT NULL", *bounds])
    inside = engine.copy("facts", where(facts, is_inside))
    if not inside.rows:
        raise InputError(
            f"No basket of {source.description} is in the window from {since or 'the start'} to {until or 'the end'}. "
            f"They run from {first} to {last}."
        )
    if future_baskets:
        lines.warnings.append(f"{counted(future_baskets, 'basket')} with a date in the future, up to {last}, left out.")
    lines.window = Window(since, until)
    if inside.rows < facts.rows:
        values = {"lines": lines.relation, "facts": facts, "is_inside": is_inside}
        outside, without_time = engine.row("read/clean/left_out", **values)
        lines.window = Window(since, until, outside, without_time, future_baskets)
        lines.relation, lines.facts = str(engine.create("in_window", "read/clean/in_window", **values)), inside


def _last_day_of_trade(days: Mapping[date, int]) -> date | None:
    """The last day, but for strays: less than half a usual day's baskets, after a gap of more than a week."""
    in_order = sorted(days)
    if len(in_order) < 2:
        return max(in_order, default=None)
    last, later, usual = in_order[-1], 0, sorted(days.values())[len(days) // 2]
    for before, day in reversed(list(pairwise(in_order))):
        later += days[day]
        if 2 * later >= usual:
            break
        if day - before > _USUAL_CLOSURE:
            last = before
    return last
