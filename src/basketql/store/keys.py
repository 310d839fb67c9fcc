"""How keys are ordered, and which may stand together under one name."""

import re
from datetime import date, timedelta

from basketql.common.errors import InputError

# These make every number 30 digits long, so that 9 sorts before 10, and spell a time one way. The views apply them too.
KEY_PADDING = (("([0-9]+)", "0" * 30 + r"\1"), ("0*([0-9]{30})", r"\1"), ("([0-9])T([0-9])", r"\1 \2"))
_DATE = re.compile(
    r"(?<!\d)(2[01]\d\d)(?:[-/_.][WQ]?(\d\d?)(?:[-/_.](\d\d?))?(?!\d)|(0[1-9]|1[0-2])(\d\d)?(?:\d\d){0,3}(?!\d))"
)
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_OUT_OF_ORDER = re.compile(
    r"(?i)(?<![\w.])\d\d?([-/.])\d\d?\1(19|20)\d\d(?!\d)|^\d\d?/\d\d?/\d\d$|^([WQ]?\d\d?)[-/. ]20\d\d$"
    rf"|^(?!20\d\d[01]\d[0-3]\d)[0-3]\d[0-3]\d20\d\d$|^[\W\d_]*({_MONTHS})[\W\d_]*$"
)
# A key that is this far ahead has a mistyped year, and would stay the latest until then.
_TOO_FAR_AHEAD = timedelta(days=300)


def key_order(key: str) -> str:
    for pattern, replacement in KEY_PADDING:
        key = re.sub(pattern, replacement, key)
    return key


def are_alike(key: str, other: str) -> bool:
    """Whether two keys can be put in order: they have one form, and neither is a date with a digit too many."""
    if _form(key) != _form(other):
        return False
    numbers = (map(int, re.findall("[0-9]{1,30}", text)) for text in (key, other))
    low, high = sorted(next((pair for pair in zip(*numbers, strict=False) if pair[0] != pair[1]), (0, 0)))
    return not (low >= 2000 and high > 5 * low and (_DATE.search(key) or _DATE.search(other)))


def _form(key: str) -> str:
    """Whatever follows a date is free, and all words are alike."""
    if not re.search("[0-9]", key):
        return "word"
    if _is_mistyped(key):
        return "mistyped"
    return re.sub("[0-9]+", "0", re.sub(r"(\d{4}-\d\d?-\d\d?).*", r"\1", key))


def is_out_of_order(key: str) -> bool:
    return bool(_OUT_OF_ORDER.search(key))


def checked_key(key: object) -> str:
    text = str(key).strip()
    if not text:
        raise InputError("--key must be text that is not empty.")
    if is_out_of_order(text):
        raise InputError(f'The key "{text}" does not sort in the order of time. Write it in numbers, like 2026-01-31.')
    if _is_mistyped(text):
        raise InputError(
            f'The key "{text}" is no real day, or is far in the future. It would hide the runs that follow it.'
        )
    return text


def _is_mistyped(key: str) -> bool:
    if not (found := _DATE.search(key)):
        return False
    year, *rest = (int(part) for part in found.groups() if part)
    limit = date.today() + _TOO_FAR_AHEAD
    if len(rest) < 2 or "W" in found[0]:
        return year > limit.year + 1
    return rest[0] > 12 or rest[1] > 31 or (year, *rest) > (limit.year, limit.month, limit.day)
