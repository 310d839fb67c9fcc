"""Keeps the baskets of a window of days."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta

from basketql.engines.duckdb_engine import Table
from basketql.errors import InputError
from basketql.sources.facts import Window
from basketql.sources.lines import Lines
from basketql.wording import counted

# So few baskets, after a gap as long as the window, have a mistyped date.
_FEW_BASKETS = 5


def keep_window(lines: Lines, facts: Table, needs_time: bool, check_newest: Callable[[date | None], None]) -> None:
    """With `needs_time`, baskets without a time are left out even where there is no window."""
    source, engine, options = lines.source, lines.source.engine, lines.source.options
    since, until = options.first_day, options.last_day
    # Somewhere it is tomorrow already.
    end = until or datetime.now(UTC).date() + timedelta(days=1)
    first, last, newest, later = engine.row("baskets/days", facts=facts, end=end)
    check_newest(newest)
    if not (since or until or options.last or needs_time) or not facts.rows:
        return
    if first is None:
        raise InputError(f"No line of {source.description} has a time in --time {options.time}.")
    future_baskets = later if options.last and not until else 0
    if options.last:
        until = until or newest or end
        since = options.start_of_last(until)
    bounds = [f"time::DATE {sign} '{day}'" for sign, day in ((">=", since), ("<=", until)) if day]
    is_inside = " AND ".join(["time IS NOT NULL", *bounds])
    inside = engine.create("facts", "select", select=f"SELECT * FROM {facts} WHERE {is_inside}")
    if not inside.rows:
        raise InputError(
            f"No basket of {source.description} is in the window from {since or 'the start'} to {until or 'the end'}. "
            f"They run from {first} to {last}."
        )
    if (
        options.last
        and not options.last_day
        and since
        and 20 * inside.rows < facts.rows
        and inside.rows <= _FEW_BASKETS
    ):
        _check_end_is_no_stray(lines, facts, since, newest)
    if future_baskets:
        lines.warnings.append(f"{counted(future_baskets, 'basket')} with a date in the future, up to {last}, left out.")
    lines.window = Window(since, until)
    if inside.rows < facts.rows:
        values = {"lines": lines.relation, "facts": facts, "is_inside": is_inside}
        outside, without_time = engine.row("baskets/left_out", **values)
        lines.window = Window(since, until, outside, without_time, future_baskets)
        lines.relation, lines.facts = str(engine.create("in_window", "baskets/in_window", **values)), inside


def _check_end_is_no_stray(lines: Lines, facts: Table, since: date, newest: date) -> None:
    before = lines.source.engine.row("baskets/days", facts=facts, end=since - timedelta(days=1))[2]
    if before and since - before > max(newest - since, timedelta(days=30)):
        raise InputError(
            f"The newest basket of {lines.source.description} is of {newest}, long after nearly all others, which end "
            f"on {before}. If its date is mistyped, add --until {before}. If it is right, add --until {newest}."
        )
