"""The failures a user can cause or meet. Any other exception is a bug."""

import re
from collections.abc import Iterable
lazy from difflib import get_close_matches

# The name of a setting that holds a secret, in a URL or a connection string.
SECRET_SETTING = (
    r"(?i:(?:[?&;]\s*[\w.-]*(?:pass(?:w|ph|code|\b)|pwd|secret|token|credential|[_-]key|apikey|odbc)[\w.-]*"
    r"|\b(?:password|pwd|\w+_token))\s*=)"
)
_SECRETS = re.compile(rf"""({SECRET_SETTING})(?:\s*\{{.*}}|\s*'[^']*'|\s?\S*?(?=["']?[.,:)]?(?:\s|$)))""")


def without_passwords(text: str) -> str:
    """A URL that was given in the wrong place is quoted back like any other value."""
    return re.sub(r"(//[^:/\s]*:)\S*@", r"\1***@", _SECRETS.sub(r"\1***", text))


class BasketqlError(Exception):
    """A failure whose message names the cause and the way out."""

    exit_status = 1

    def __init__(self, message: str) -> None:
        super().__init__(without_passwords(message))


class InputError(BasketqlError):
    """An option or the data is wrong."""

    exit_status = 2


class LimitError(BasketqlError):
    """A limit stopped the run, and nothing was stored."""

    exit_status = 3


class MemoryLimitError(LimitError):
    """A statement did not fit in memory."""


class UnavailableError(BasketqlError):
    """A database is locked or cannot be reached or written."""

    exit_status = 4


def nearest(typed: str, names: Iterable[str], most: int = 3) -> list[str]:
    """The names that `typed` was most likely meant to be, best first."""
    wanted = typed.strip().casefold()
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name.casefold(), []).append(name)
    close = get_close_matches(wanted, spellings, most)
    holding = sorted((name for name in spellings if wanted and wanted in name), key=len)
    return [name for folded in dict.fromkeys(close + holding) for name in spellings[folded]][:most]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is near."""
    found = [f'"{name}"' for name in nearest(typed, names)]
    return f" Did you mean {' or '.join(found)}?" if found else ""
