"""How keys are ordered, and which may stand together under one name."""

import re
from datetime import date, timedelta

from basketql.errors import InputError

# These make every number 30 digits long, so that 9 sorts before 10. The views apply them too.
KEY_PADDING = (("([0-9]+)", "0" * 30 + r"\1"), ("0*([0-9]{30})", r"\1"))
_DAY = re.compile(r"(?<!\d)([2-9]\d{3})-(\d\d?)(?:-(\d\d?))?(?!\d)|^(2\d{3})([01]\d)([0-3]\d)(?!\d)")
_DAY_FIRST = re.compile(r"(?<![\w.])\d\d?([-/.])\d\d?\1(19|20)\d\d(?!\d)|^\d\d?[-/.]20\d\d$")
# A key that is this far ahead has a mistyped year, and would stay the latest until then.
_TOO_FAR_AHEAD = timedelta(days=300)


def key_order(key: str) -> str:
    for pattern, replacement in KEY_PADDING:
        key = re.sub(pattern, replacement, key)
    return key


def key_form(key: str) -> str:
    """Keys can be ordered only among those of one form. Whatever follows a date is free, and all words are alike."""
    if not re.search("[0-9]", key):
        return "word"
    if _is_far_ahead(key):
        return "future"
    return re.sub("[0-9]+", "0", re.sub(r"(\d{4}-\d\d?-\d\d?).*", r"\1", key))


def checked_key(key: object) -> str:
    text = str(key).strip()
    if not text:
        raise InputError("--key must be text that is not empty.")
    if _DAY_FIRST.search(text):
        raise InputError(f'The key "{text}" does not sort in the order of time. Write the year first, like 2026-01-31.')
    if _is_far_ahead(text):
        raise InputError(
            f'The key "{text}" is far in the future, and would hide every run until then. Is its year mistyped?'
        )
    return text


def _is_far_ahead(key: str) -> bool:
    numbers = [int(part) for part in day.groups() if part] if (day := _DAY.search(key)) else []
    return bool(numbers) and numbers[1] <= 12 and tuple(numbers) > (date.today() + _TOO_FAR_AHEAD).timetuple()[:3]
