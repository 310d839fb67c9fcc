"""Finds a CSV file's separator and header from its first rows. DuckDB's sniffer skips rows without saying so."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from basketql.errors import InputError
from basketql.sources.columns import names_the_columns
from basketql.sources.options import SourceOptions

_SEPARATORS = "\t;|,"
_HEAD_LINES = 500
_MOST_TITLE_ROWS = 20


class Layout(NamedTuple):
    separator: str
    columns: tuple[str, ...]
    # Lines up to and including the header.
    head_lines: int
    # One header line and one kind of line end: DuckDB can read the file as it is.
    is_tidy: bool


class _Row(NamedTuple):
    cells: list[str]
    last_line: int

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def find_layout(file: Path, options: SourceOptions) -> Layout:
    with open_text(file) as text:
        head = list(islice(text, _HEAD_LINES))
        has_mixed_line_ends = isinstance(text.newlines, tuple)
    candidates = {separator: _split(head, separator) for separator in _SEPARATORS}
    separator = max(candidates, key=lambda separator: _fit(candidates[separator]))
    rows = candidates[separator]
    if not rows:
        raise InputError(f"{file} has no rows.")
    if not _fit(rows)[0]:
        raise InputError(
            f"Most rows of {file} have one column. Order lines have a header, then a basket and an item on each row, "
            "split by a comma, semicolon, tab or pipe."
        )
    named = (row for row in rows[:_MOST_TITLE_ROWS] if row.filled > 1 and names_the_columns(row.cells, options))
    header = next(named, None) or _guess_header(file, rows)
    names = header.cells
    # Some programs end each row of data with a separator, and not the header.
    if not any(cell.strip() for row in rows if row.last_line > header.last_line for cell in row.cells[len(names) :]):
        names = names + [""] * (_width(rows) - len(names))
    return Layout(separator, _column_names(names), header.last_line, header.last_line == 1 and not has_mixed_line_ends)


@contextmanager
def open_text(file: Path) -> Iterator[TextIO]:
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as text:
            yield text
    except UnicodeDecodeError as error:
        raise InputError(f"{file} is not UTF-8 text ({error.reason}). Save it as CSV UTF-8.") from error
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {file}: {error}") from error


def _split(head: list[str], separator: str) -> list[_Row]:
    reader = csv.reader((line.lstrip("\ufeff") for line in head), delimiter=separator, skipinitialspace=True)
    try:
        return [row for cells in reader if (row := _Row(cells, reader.line_num)).filled]
    except csv.Error:
        return [_Row(head[:1], 1)]


def _width(rows: list[_Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fit(rows: list[_Row]) -> tuple[int, int]:
    """How many rows a separator cuts into the same number of cells, and that number."""
    width = _width(rows)
    return sum(len(row.cells) == width for row in rows) * (width > 1), width


def _guess_header(file: Path, rows: list[_Row]) -> _Row:
    """The first row that is about as full as most. It may lack only the name of an index column."""
    typical, _ = Counter(row.filled for row in rows).most_common(1)[0]
    fullest = max(row.filled for row in rows)
    header = next(row for row in rows if row.filled >= min(max(typical - 1, 2), fullest))
    # Taking a line of data for the header would lose it without a word.
    rows = [row for row in rows if row.last_line > header.last_line and row.cells != header.cells]
    for column, name in enumerate(cell.strip() for cell in header.cells):
        values = {row.cells[column].strip() for row in rows if column < len(row.cells)}
        shapes = {re.sub(r"\d+", "0", value) for value in values}
        if name and (name in values or (re.search(r"\d", name) and re.sub(r"\d+", "0", name) in shapes)):
            raise InputError(
                f'{file} has no header: "{name}" on line {header.last_line} looks like data. '
                "Order lines need a row of column names, then one row for each item of a basket. "
                "If that line does hold the names, give them with --basket and --item."
            )
    return header


def _column_names(cells: list[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, start=1):
        name = cell.strip() or f"column{number}"
        while name.casefold() in names:
            name = f"{name}_{number}"
        names[name.casefold()] = name
    return tuple(names.values())
