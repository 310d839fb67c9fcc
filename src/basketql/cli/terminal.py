"""Messages on standard error, and failures."""

import logging
import sys
from contextlib import suppress
lazy import json

from basketql.common.display import harmless

# What a command did and noticed. Hints and errors are not in it, so that a command in them can be pasted.
log = logging.getLogger("basketql.cli")


def start_logging() -> None:
    """The commands show the product's messages in their own order, and those of libraries are not for their users."""
    logging.getLogger().addHandler(logging.NullHandler())
    logging.raiseExceptions = False
    handler = logging.StreamHandler()
    if not sys.stderr.isatty():
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)


def harmless_lines(text: str) -> str:
    return "\n".join(map(harmless, text.split("\n")))


def tell(message: str) -> None:
    to_standard_error(f"{harmless_lines(message)}\n")


def to_standard_error(text: str) -> None:
    """Standard output holds only results. A run goes on when nobody reads its messages any more."""
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


class Failure:
    # A job file can ask for it too.
    as_json = "--json" in sys.argv

    @classmethod
    def report(cls, message: str, exit_status: int, shown: str | None = None) -> int:
        tell(shown or f"Error: {message}")
        if cls.as_json:
            with suppress(OSError):
                print(json.dumps({"error": message, "exit_status": exit_status}, ensure_ascii=False), flush=True)
        return exit_status
