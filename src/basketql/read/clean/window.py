"""Keeps the baskets of a window of days, of lines that the source has not narrowed down itself."""

from datetime import date

from basketql.db.engine import Table, where
from basketql.read.days import CheckNewest, last_day_of_trade, resolve_window, up_to_now
from basketql.read.lines import Lines


def keep_window(lines: Lines, facts: Table, needs_time: bool, check_newest: CheckNewest) -> None:
    """With `needs_time`, baskets without a time are left out even where there is no window."""
    source, engine, options = lines.source, lines.source.engine, lines.source.options
    days: dict[date, int] = dict(engine.rows("read/clean/days", facts=facts))
    check_newest(last_day_of_trade(up_to_now(days, options.last_day)))
    if not (options.has_window or needs_time) or not facts.rows:
        return
    lines.window = resolve_window(source, days)
    is_inside = lines.window.condition("time::DATE")
    inside = engine.copy("facts", where(facts, is_inside))
    if inside.rows < facts.rows:
        values = {"lines": lines.relation, "facts": facts, "is_inside": is_inside}
        outside, without_time = engine.row("read/clean/left_out", **values)
        lines.window = lines.window._replace(outside=outside, without_time=without_time)
        lines.relation, lines.facts = str(engine.create("in_window", "read/clean/in_window", **values)), inside
