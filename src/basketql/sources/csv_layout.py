"""Finds a CSV file's separator and header from its first rows. DuckDB's sniffer skips rows without saying so."""

import csv
import gzip
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from basketql.errors import InputError

_SEPARATORS = "\t;|,"
_HEAD_LINES = 500


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: tuple[str, ...]
    # Lines up to and including the header.
    skipped_lines: int


class _Row(NamedTuple):
    cells: list[str]
    last_line: int

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def find_layout(file: Path) -> Layout:
    with open_text(file) as text:
        head = list(islice(text, _HEAD_LINES))
    candidates = {separator: _split(head, separator) for separator in _SEPARATORS}
    separator = max(candidates, key=lambda separator: _fit(candidates[separator]))
    rows = candidates[separator]
    if not rows:
        raise InputError(f"{file} has no rows.")
    if not _fit(rows)[0]:
        raise InputError(
            f"{file} has one column. Order lines need a basket and an item, split by a comma, semicolon, tab or pipe."
        )
    # A title fills fewer cells than a typical row. A header may lack only the name of an index column.
    typical = Counter(row.filled for row in rows if row.filled > 1).most_common(1)
    least = max(typical[0][0] - 1, 2) if typical else 1
    index, header = next(
        (index, row)
        for index, row in enumerate(rows)
        if row.filled >= least and len(row.cells) >= _width(rows) - 1 + (least == 2)
    )
    _refuse_data_as_header(file, header, rows[index + 1 :])
    return Layout(separator, _column_names(header.cells), header.last_line)


@contextmanager
def open_text(file: Path) -> Iterator[IO[str]]:
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as text:
            yield text
    except UnicodeDecodeError as error:
        raise InputError(f"{file} is not UTF-8 text ({error.reason}). Save it as CSV UTF-8.") from error
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {file}: {error}") from error


def _split(head: list[str], separator: str) -> list[_Row]:
    reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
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


def _refuse_data_as_header(file: Path, header: _Row, rows: list[_Row]) -> None:
    """Taking a line of data for the header would lose it without a word."""
    rows = [row for row in rows if row.cells != header.cells]
    for column, name in enumerate(cell.strip() for cell in header.cells):
        values = {row.cells[column].strip() for row in rows if column < len(row.cells)}
        shapes = {re.sub(r"\d+", "0", value) for value in values}
        if name and (name in values or (re.search(r"\d", name) and re.sub(r"\d+", "0", name) in shapes)):
            raise InputError(
                f'{file} has no header: "{name}" on line {header.last_line} looks like data. '
                "Order lines need a row of column names, then one row for each item of a basket."
            )


def _column_names(cells: list[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for number, cell in enumerate(cells, start=1):
        name = cell.strip() or f"column{number}"
        while name.casefold() in names:
            name = f"{name}_{number}"
        names[name.casefold()] = name
    return tuple(names.values())
