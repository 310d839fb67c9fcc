"""Messages on standard error."""

import sys
from contextlib import suppress

from basketql.common.display import harmless


def tell(message: str) -> None:
    to_standard_error("".join(f"{harmless(line)}\n" for line in message.split("\n")))


def to_standard_error(text: str) -> None:
    """Standard output holds only results. A run goes on when nobody reads its messages any more."""
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)
