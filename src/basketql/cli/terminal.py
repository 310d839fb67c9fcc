"""Text for a terminal: harmless, and aligned by the cells that it takes."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress

lazy from rich.cells import cell_len

# Control characters could move the cursor or retitle the window, and direction marks could reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# A longer cell runs over, so that one long rule does not push every row off the screen.
_WIDEST_COLUMN = 90


def harmless(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def tell(message: str) -> None:
    to_standard_error("".join(f"{harmless(line)}\n" for line in message.split("\n")))


def to_standard_error(text: str) -> None:
    """Standard output holds only results. A run goes on when nobody reads its messages any more."""
    with suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def width(text: str) -> int:
    if text.replace("⇒", "").isascii():
        return len(text)
    return cell_len(text)


def aligned(rows: Sequence[Sequence[str]], sides: str) -> str:
    """Rows as lines of columns. `sides` has a < or a > for each column."""
    cells = [[(text, width(text)) for text in map(harmless, row)] for row in rows]
    widths = [min(max(used for _, used in column), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = (
            text + " " * (room - used) if side == "<" else " " * (room - used) + text
            for (text, used), room, side in zip(row, widths, sides, strict=True)
        )
        lines.append("  ".join(padded).rstrip() + "\n")
    return "".join(lines)
