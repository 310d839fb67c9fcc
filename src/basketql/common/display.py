"""The parts that a result is shown in: as harmless text, aligned by the cells that it takes, or as HTML."""

import re
from collections.abc import Iterable, Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple, Protocol
lazy from html import escape

lazy from rich.cells import cell_len

# Control characters could move the cursor or retitle the window, and direction marks could reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# A longer cell runs over, so that one long rule does not push every row off the screen.
_WIDEST_COLUMN = 90
_WIDTH = 110


def harmless(text: str) -> str:
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def _width(text: str) -> int:
    if text.replace("⇒", "").isascii():
        return len(text)
    return cell_len(text)


def _tag(name: str, text: str, side: str = "<") -> str:
    return f'<{name} style="text-align: {"left" if side == "<" else "right"}">{escape(harmless(text))}</{name}>'


def _table(rows: Iterable[Iterable[str]]) -> str:
    return f"<table>{''.join(f'<tr>{"".join(cells)}</tr>' for cells in rows)}</table>"


class Part(Protocol):
    def text(self) -> str: ...
    def html(self) -> str: ...


class Grid(NamedTuple):
    """The first row has the titles. `sides` has a < or a > for each column."""

    rows: Sequence[Sequence[str]]
    sides: str

    def text(self) -> str:
        cells = [[(text, _width(text)) for text in map(harmless, row)] for row in self.rows]
        widths = [min(max(used for _, used in column), _WIDEST_COLUMN) for column in zip(*cells, strict=True)]
        lines = []
        for row in cells:
            padded = (
                text + " " * (room - used) if side == "<" else " " * (room - used) + text
                for (text, used), room, side in zip(row, widths, self.sides, strict=True)
            )
            lines.append("  ".join(padded).rstrip() + "\n")
        return "".join(lines)

    def html(self) -> str:
        return _table(
            [_tag("td" if number else "th", text, side) for text, side in zip(row, self.sides, strict=True)]
            for number, row in enumerate(self.rows)
        )


class Facts(NamedTuple):
    by_name: Mapping[str, str]

    def text(self) -> str:
        room = max(9, *map(len, self.by_name))
        return "".join(f"{name:{room}} {harmless(fact)}\n" for name, fact in self.by_name.items())

    def html(self) -> str:
        return _table((_tag("th", name), _tag("td", fact)) for name, fact in self.by_name.items())


class Lines(NamedTuple):
    lines: Sequence[str]

    def text(self) -> str:
        return "".join(f"{harmless(line)}\n" for line in self.lines)

    def html(self) -> str:
        return "".join(_tag("div", line) for line in self.lines)


class Numbered(NamedTuple):
    sentences: Sequence[tuple[int, str]]

    def text(self) -> str:
        return "".join(
            f"{line}\n"
            for number, sentence in self.sentences
            for line in wrap(
                harmless(sentence),
                _WIDTH,
                initial_indent=f"{number:2}. ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )
        )

    def html(self) -> str:
        return _table((_tag("th", str(number), ">"), _tag("td", sentence)) for number, sentence in self.sentences)


def as_text(parts: Iterable[Part]) -> str:
    return "".join(part.text() for part in parts)


GAP = Lines([""])


class Displayed:
    """Shows as short text, and as tables in a notebook."""

    __slots__ = ()

    def _parts(self) -> Sequence[Part]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self._parts()).rstrip("\n")

    def _repr_html_(self) -> str:
        # Jupyter would take what lies between two dollar signs for a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(part.html() for part in self._parts())}</div>'
