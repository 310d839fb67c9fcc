"""The types of value that options take, and their checks."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime
from numbers import Integral, Real
from typing import Any, NamedTuple

from basketql.common.errors import InputError

MOST_ROWS = 2**53

Day = str | date
# An option that may be repeated.
Names = str | int | Iterable[str | int] | None


def names_of(names: object) -> list[str]:
    if names is None:
        return []
    return [str(name) for name in names] if isinstance(names, Iterable) and not isinstance(names, str) else [str(names)]


def option(name: str) -> str:
    return "--" + name.strip("_").replace("_", "-")


def whole_number(name: str, value: object, least: int = 1, most: int = MOST_ROWS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        allowed = f"{least} or more" if most == MOST_ROWS else f"from {least} to {most:,}"
        raise InputError(f"{option(name)} must be a whole number, {allowed}, not {value!r}.")
    return int(value)


def seconds(name: str, value: object) -> float:
    if not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{option(name)} must be a number of seconds, 0 or more, not {value!r}.")
    return float(value)


def share(name: str, value: object, zero_allowed: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if 0 < number <= 1 or (zero_allowed and number == 0):
        return number
    allowed = "from 0 to 1" if zero_allowed else "above 0 and at most 1"
    hint = f" For {number:g}%, write {number / 100:g}." if 1 < number <= 100 else ""
    if name == "min_support" and (number == 0 or (number > 1 and number.is_integer())):
        hint += " For a number of baskets, --min-count takes its place."
    raise InputError(f"{option(name)} must be {allowed}, not {value!r}.{hint}")


def day_of(name: str, value: object) -> date:
    try:
        day = value if isinstance(value, date) else datetime.fromisoformat(str(value).strip())
        if not isinstance(day, datetime):
            return day
        if day.time() == day.min.time():
            return day.date()
    except ValueError:
        pass
    raise InputError(f"{option(name)} must be a day, written like 2026-01-31, not {value!r}.")


def days_of(name: str, value: object, least: int = 1) -> int:
    span = re.fullmatch(r"\s*(\d{1,5})\s*(d|days?|w|weeks?|)\s*", str(value), re.IGNORECASE)
    if not span or int(span[1]) < least:
        raise InputError(f"{option(name)} must be a number of days or weeks, such as 90d or 12w, not {value!r}.")
    return int(span[1]) * (7 if span[2][:1] in ("w", "W") else 1)


def not_empty(name: str, value: object) -> object:
    if not all(part.strip() for part in names_of(value)):
        raise InputError(f"{option(name)} must be text that is not empty.")
    return value


def text(name: str, value: object) -> object:
    if not isinstance(value, str):
        raise InputError(f"{option(name)} must be text, not {value!r}.")
    return not_empty(name, value)


def _names(name: str, value: object) -> object:
    return not_empty(name, names_of(value) or None)


class ValueType(NamedTuple):
    metavar: str | None
    # Takes the option's name and its value, and returns the value to use or raises an InputError.
    check: Callable[[str, Any], object] = lambda name, value: value
    # What the command line and a job file turn their text into.
    parsed_as: Any = str
    is_repeatable: bool = False
    # SQL may hold private data. So may an option for a column, which also takes an expression.
    is_sql: bool = False
    is_column: bool = False
    # The only texts that it takes, in any letter case.
    choices: tuple[str, ...] = ()

    def parse(self, where: str, typed: str, written: object = None) -> object:
        """An error quotes what was `written`, if given: a variable in it may stand for a secret."""
        if self.choices:
            if typed.lower() not in self.choices:
                raise InputError(f"{where} must be one of {', '.join(self.choices)}, not {typed!r}.")
            return typed.lower()
        try:
            return self.parsed_as(typed)
        except ValueError as error:
            kind = "a whole number" if self.parsed_as is int else "a number"
            raise InputError(f"{where} must be {kind}, not {written or typed!r}.") from error


FLAG = ValueType(None, parsed_as=bool)
COUNT = ValueType("N", whole_number, int)
COUNT_OR_ZERO = ValueType("N", lambda name, value: whole_number(name, value, least=0), int)
SIZE = ValueType("K", whole_number, int)
SHARE = ValueType("SHARE", share, float)
NAME = ValueType("NAME", text)
FILE = ValueType("FILE")
DATE = ValueType("DATE", not_empty)
SQL = ValueType("SQL", text, is_sql=True)
COLUMN = ValueType("COL", not_empty, is_column=True)
COLUMNS = ValueType("COL", _names, is_repeatable=True, is_column=True)
EXPRESSION = COLUMN._replace(metavar="EXPR")
ITEMS = ValueType("ITEM", lambda name, value: names_of(value) or None, is_repeatable=True)
SOURCE_ITEMS = ITEMS._replace(check=_names)
