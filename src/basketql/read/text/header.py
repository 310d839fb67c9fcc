"""Finds a text file's separator and header from its first rows. DuckDB's sniffer skips rows without saying so."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from itertools import islice, pairwise
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.options.source import CATALOG_OPTIONS, SourceOptions
from basketql.read.column_names import distinct_names, find_column, has_usual_names, listed
from basketql.read.layout import detect
from basketql.read.layout.hints import LayoutError
from basketql.read.readers.unsupported import refuse_by_content
from basketql.read.source import SAMPLE_ROWS, sample_rows
from basketql.read.text.files import TextFile

_SEPARATORS = "\t;|,"
_MOST_TITLE_ROWS = 20
_QUOTED = r'"(?:[^"]|"")*"'
# Python's limit is for the whole process, and a basket may be one cell.
csv.field_size_limit(max(csv.field_size_limit(), 2**30))


class Head(NamedTuple):
    separator: str
    columns: list[str]
    # Lines up to and including the header.
    head_lines: int
    has_header: bool
    has_mixed_line_ends: bool
    rows: list[list[str]]
    may_have_title: bool


class _Row(NamedTuple):
    cells: list[str]
    last_line: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_head(file: TextFile, options: SourceOptions) -> Head:
    with file.open() as text:
        lines = list(islice(text, SAMPLE_ROWS))
        has_mixed_line_ends = isinstance(text.newlines, tuple)
    del lines[sample_rows(sum(map(len, lines)) // (4 * SAMPLE_ROWS)) :]
    if any(5 * line.count("\0") > len(line) for line in lines[:2]):
        raise file.wrong_encoding(1)
    if not options.exact_items:
        refuse_by_content(file.name, lines)
    # Excel's way to name the separator.
    declared = re.fullmatch(r'\ufeff?"?sep=(.)"?\s*', lines[0]) if lines else None
    if declared:
        lines[0] = "\n"
    separator = file.separator or options.separator or (declared[1] if declared else _find_separator(lines, options))
    rows = _split(lines, separator)
    if not rows:
        raise InputError(f"{file.name} has no rows.")
    if options.layout != "baskets" and _width(rows) == 1 and not options.query:
        raise LayoutError(
            f"Most rows of {file.name} have one column, so it does not fit --layout {options.layout or 'lines'}. "
            "Columns are split by a comma, semicolon, tab or pipe.",
            [row.cells for row in rows],
            " Name another separator with --separator.",
        )
    header = _find_header(file, rows, options, separator) if _has_header(options, rows) else None
    body = [row.cells for row in rows if not header or row.last_line > header.last_line]
    names = header.cells if header else []
    if header and _has_row_names(names, body, options.layout):
        names = ["", *names]
    if options.layout == "baskets":
        numbers = [int(name) for name in options.named_columns if name.isdecimal()]
        names = names if header else [""] * min(max(numbers, default=0), max(map(len, body)))
    elif not header or not any(cell for cells in body for cell in cells[len(names) :]):
        # Some programs end each row of data with a separator, and not the header.
        names = names + [""] * (_width(rows) - len(names))
    head_lines = header.last_line if header else int(bool(declared))
    return Head(
        separator, distinct_names(names), head_lines, bool(header), has_mixed_line_ends, body, _may_have_title(rows)
    )


def _has_row_names(names: list[str], body: list[list[str]], layout: str | None) -> bool:
    """R writes the names of the rows, and none for their column. A basket may be longer than its header anyway."""
    if not all(len(cells) == len(names) + 1 for cells in body) or not any(cells[-1] for cells in body):
        return False
    first = [cells[0] for cells in body]
    are_numbers = first == [str(number) for number in range(1, len(body) + 1)]
    return are_numbers or (layout != "baskets" and len(set(first)) == len(first) > 1)


def names_the_columns(cells: Collection[str], options: SourceOptions) -> bool:
    """Whether a row holds the names of the basket and the item, as given or as is usual."""
    return any(find_column(cells, name) for name in options.named_columns if not name.isdecimal()) or has_usual_names(
        cells
    )


def _may_have_title(rows: list[_Row]) -> bool:
    """One cell that never comes again, as a comment or set off by the only empty row."""
    gaps = [below.last_line - above.last_line > 1 for above, below in pairwise(rows)]
    title = rows[0].cells[0]
    is_set_off = (title.startswith("# ") or (gaps[:1] == [True] and sum(gaps) == 1)) and rows[0].filled == 1
    return is_set_off and len(rows) > 2 and " " in title and not any(title in row.cells for row in rows[1:])


def _has_header(options: SourceOptions, rows: list[_Row]) -> bool:
    """Baskets have one only if an option names a column, and that is not the catalog's."""
    if options.header is not None or options.layout != "baskets":
        return options.header is not False
    of_catalog = [
        pick.name for pick in options.picks.values() if options.has_catalog and pick.option in CATALOG_OPTIONS
    ]
    return any(
        name not in of_catalog or any(find_column(row.cells, name) for row in rows[:_MOST_TITLE_ROWS])
        for name in options.named_columns
        if not name.isdecimal()
    )


def _split(lines: list[str], separator: str) -> list[_Row]:
    reader = csv.reader((line.lstrip("\ufeff") for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        return [row for cells in reader if (row := _Row([cell.strip() for cell in cells], reader.line_num)).filled]
    except csv.Error:
        return [_Row(lines[:1], 1)]


def _width(rows: list[_Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _find_separator(lines: list[str], options: SourceOptions) -> str:
    def fit(separator: str) -> tuple[bool, int, int]:
        rows = _split(lines, separator)
        cut, width = sum(len(row.cells) > 1 for row in rows), _width(rows)
        if options.layout == "baskets":
            # The items' separator splits the cells too only where no other one splits many rows.
            # Commas are common within names, and the others are not.
            is_likely = separator != options.item_separator and 3 * cut > len(rows)
            return is_likely, is_likely and separator != ",", cut
        return (True, sum(len(row.cells) == width for row in rows), width) if width > 1 else (False, cut, width)

    def finds_names(separator: str) -> bool:
        return any(
            row.filled > 1 and names_the_columns(row.cells, options)
            for row in _split(lines[:_MOST_TITLE_ROWS], separator)
        )

    # As R writes baskets and tables: "tea" "green tea".
    filled = [line.strip() for line in lines if line.strip()]
    if any(re.search('" .|. "', line) for line in filled) and all(
        re.fullmatch(rf"(?:(?:{_QUOTED}|[\w.+-]+)(?: +|$))+", x) for x in filled
    ):
        return " "
    return max(_SEPARATORS, key=lambda separator: (finds_names(separator), fit(separator)))


def _find_header(file: TextFile, rows: list[_Row], options: SourceOptions, separator: str) -> _Row:
    top = rows[:_MOST_TITLE_ROWS]
    if named := [row for row in top if row.filled > 1 and names_the_columns(row.cells, options)]:
        header = max(named, key=lambda row: sum(bool(find_column(row.cells, name)) for name in options.named_columns))
        above = [
            row
            for row in top
            if 0 < header.last_line - row.last_line < 4 and row.filled == len(row.cells) == len(header.cells)
        ]
        if len(above) == 3 and any(row.cells[0].isdecimal() for row in above):
            raise InputError(f"{file.name} has rows of data above its header, which is on line {header.last_line}.")
        return header
    if options.layout == "baskets":
        cells = [row.cells for row in rows]
        return next((row for start, row in enumerate(top) if detect.starts_with_header(cells[start:])), rows[0])
    # The first row that is about as full as most, or as any. It may lack only the name of an index column.
    fullest = max(row.filled for row in rows)
    typical = Counter(row.filled for row in rows).most_common(1)[0][0] if options.layout in (None, "lines") else fullest
    header = next(
        row
        for row in rows
        if row.filled + (not row.cells[0] and all(row.cells[1:])) >= min(max(typical - 1, 2), fullest)
    )
    below = [row.cells for row in rows if row.last_line > header.last_line and row.cells != header.cells]
    if not options.header and not options.named_columns and (name := detect.header_in_data(below)):
        raise InputError(
            f'{file.name} may have a title or a header on line {header.last_line}, above "{name}". '
            "Name a column with --basket. If that line is the header, say so with --header."
        )
    if options.header:
        return header
    # Taking a line of data for the header would lose it without a word.
    by_number = f" With --no-header, columns go by number: {_numbered(header.cells)}."
    if name := detect.data_in_header(header.cells, below, options.layout):
        raise LayoutError(
            f'{file.name} has no header: "{name}" on line {header.last_line} looks like data.',
            [row.cells for row in rows],
            by_number,
            " If that line does hold names, say so with --header.",
        )
    is_guessed = options.layout in (None, "lines") and len(header.cells) == 2 and not options.query
    # A lone row is a header without lines, unless it is spelled as R writes a basket.
    if is_guessed and (below or separator == " ") and not detect.is_surely_header(header.cells, below):
        raise LayoutError(
            f"Line {header.last_line} of {file.name} may be a header, or a line of data.",
            [row.cells for row in rows],
            " Say which with --header or --no-header.",
        )
    return header


def _numbered(cells: list[str]) -> str:
    return listed([f'{number} is "{cell[:30]}"' for number, cell in enumerate(cells, start=1)], most=10)
