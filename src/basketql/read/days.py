"""Works out a window of days from the options and from the days that have baskets."""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.common.wording import counted
from basketql.read.source import Source

# Gets the day of the newest basket up to the end of the window.
CheckNewest = Callable[[date | None], None]
_USUAL_CLOSURE = timedelta(days=7)


class Window(NamedTuple):
    """The first and the last day that were asked for, and the lines that are left out."""

    since: date | None = None
    until: date | None = None
    outside: int = 0
    without_time: int = 0
    future_baskets: int = 0

    def holds(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)

    def condition(self, time: str, day: str = "'{0}'") -> str:
        """SQL in any dialect, by which partitions can be skipped. `day` spells a date."""
        after = self.until + timedelta(days=1) if self.until and self.until < date.max else None
        bounds = [f"{time} {sign} {day.format(bound)}" for sign, bound in ((">=", self.since), ("<", after)) if bound]
        return " AND ".join(bounds) or f"{time} IS NOT NULL"


def up_to_now(days: Mapping[date, int], until: date | None) -> dict[date, int]:
    # Somewhere it is tomorrow already.
    end = until or datetime.now(UTC).date() + timedelta(days=1)
    return {day: baskets for day, baskets in days.items() if day <= end}


def resolve_window(source: Source, days: Mapping[date, int], description: str | None = None) -> Window:
    """`days` has the number of baskets that start on each. Raises where none is in the window."""
    options, description = source.options, description or source.description
    since, until, future_baskets = options.first_day, options.last_day, 0
    if not days:
        raise InputError(f"No line of {description} has a time in --time {options.time}.")
    if options.last and not until:
        past = up_to_now(days, until)
        until, newest = max(past, default=datetime.now(UTC).date()), last_day_of_trade(past)
        future_baskets = sum(days.values()) - sum(past.values())
        if newest and newest < until:
            raise InputError(
                f"The newest basket of {description} is of {until}, long after nearly all others, which end on "
                f"{newest}. If its date is mistyped, add --until {newest}. If it is right, add --until {until}."
            )
    if options.last and until:
        since = options.start_of_last(until)
    window = Window(since, until, future_baskets=future_baskets)
    if not any(map(window.holds, days)):
        raise InputError(
            f"No basket of {description} is in the window from {since or 'the start'} to {until or 'the end'}. "
            f"They run from {min(days)} to {max(days)}."
        )
    if future_baskets:
        source.warnings.append(
            f"{counted(future_baskets, 'basket')} with a date in the future, up to {max(days)}, left out."
        )
    return window


def last_day_of_trade(days: Mapping[date, int]) -> date | None:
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
