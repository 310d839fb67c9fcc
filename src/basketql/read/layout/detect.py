"""Tells from the first rows which layout they have, so that none is mined as another."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby, zip_longest

from basketql.read.column_names import is_called_id, is_column_word, numbered_columns, usual_column

# Rows of cells, as text.
Grid = Sequence[Sequence[str]]
_MANY_ROWS = 50
_MOST_LEADING_IDS = 5
_FLAGS = {"", "0", "1", "0.0", "1.0", "true", "false", "yes", "no"}
# A list as Python, JSON, NumPy, R and PostgreSQL write it: ['a', 'b'], {a,b}, ('a',) or c("a", "b"). Python and DuckDB
# read these patterns alike. A list whose entries are in quotes is one even among other cells.
WRITTEN_LIST = r"(?s)^(?:frozenset\(\{|(?:c|set)?\(|\[|\{)(.*?)(?:\}\)|[\]})])$"
QUOTED_LIST = r"""(?s)^(?:c\(|\[)(['"].*['"])[\])]$"""


def columns_of(rows: Grid) -> list[list[str]]:
    return [[cell for cell in column if cell] for column in zip_longest(*rows, fillvalue="")]


def shape_of(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def are_flags(cells: Collection[str]) -> bool:
    return {cell.lower() for cell in cells} <= _FLAGS


def is_onehot(body: Grid) -> bool:
    """Every column but a few, such as an id, holds flags."""
    columns = columns_of(body)
    flags = sum(are_flags(column) for column in columns if column)
    return len(body) > 1 and len(set(map(len, body))) == 1 and flags > 1 and flags > 0.6 * sum(map(bool, columns))


def share_items(body: Grid) -> bool:
    """Whether names turn up in several columns, as they do where a row is a basket."""
    places = Counter(cell for column in columns_of(body) for cell in set(column) if not re.search(r"^[-\d]", cell))
    return 5 * sum(count > 1 for count in places.values()) > len(places)


def item_separator(cells: Collection[str], spaces: bool = False) -> str | None:
    """What joins several items in a cell. A comma in a name is told apart by parts that never come again."""
    distinct = set(filter(None, cells))
    spaces = spaces or all(re.fullmatch(r"[\d ]+", cell) for cell in distinct)
    for separator in ",;|\t" + " " * spaces:
        joined = [cell for cell in distinct if separator in cell]
        parts = [part for cell in distinct for part in {part.strip(" []'\"") for part in cell.split(separator)}]
        if len(joined) > 1 and 4 * len(joined) > len(distinct) and len(set(parts)) < len(parts):
            return separator
    return None


def are_written_lists(cells: Collection[str]) -> bool:
    """Not so an item like (none) or {{ x }}."""
    is_no_list = re.compile(r"""\{\{|\((?!['")]|\d+,)""").match
    return bool(cells) and all(re.match(WRITTEN_LIST, cell) and not is_no_list(cell) for cell in cells)


def is_written_record(cell: str) -> bool:
    return bool(re.match(r"""(?s)\[?\s*\{\s*['"][^'"]+['"]\s*:|<\w+Array>\n""", cell))


def starts_with_header(rows: Grid) -> bool:
    """Whether the first row of a file of baskets holds the names of columns, like Item1 and Item2."""
    first, below = rows[0], {cell for row in rows[1:] for cell in row}
    named = list(filter(None, first))
    names = numbered_columns(first)
    if names and len(names) >= len(named) - 2 and len(rows) > 2:
        return shape_of(names[0]) not in set(map(shape_of, below))
    if named and not first[0] and counts_up([row[0] for row in rows[1:]], fewest=2):
        return True
    if below.intersection(named) or not named:
        return False
    is_usual = usual_column(first, "basket") or usual_column(first, "item")
    return bool(is_usual) or all(is_column_word(name) or is_called_id(name) for name in named)


def stands_apart(rows: Grid) -> bool:
    """Whether the first row, alone among many, shares no cell with any other, or heads a column of one value."""
    counts = Counter(cell for row in rows for cell in set(row))
    apart = [all(counts[cell] == 1 for cell in row if cell) for row in rows]
    places = zip(rows[0], zip(*rows[1:], strict=False), strict=False)
    heads_one_value = any(counts[name] == 1 and len(set(cells)) == 1 and cells[0] for name, cells in places)
    return (len(rows) >= _MANY_ROWS and apart[0] and sum(apart) == 1) or (
        len(rows) > 20 and len(rows[0]) > 1 and heads_one_value
    )


def are_ids_among(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether cells are all numbers, dates or codes of one pattern, and most of the other cells are not."""
    shapes = set(map(shape_of, cells))
    is_one_pattern = len(shapes) == 1 and bool(re.fullmatch(r"[^ =]*0[^ =]*( 0:[0:.]*)?", min(shapes)))
    return len(cells) > 1 and is_one_pattern and 2 * sum(shape_of(cell) in shapes for cell in others) < len(others)


def could_be_ids(cells: Sequence[str]) -> bool:
    """Whether all differ, and they are not the few small numbers that quantities are."""
    are_small = len(cells) <= 20 and all(cell.isdecimal() and len(cell) < 3 for cell in cells)
    return len(set(cells)) == len(cells) and (not are_small or counts_up(cells, fewest=3))


def counts_up(cells: Sequence[str], fewest: int = 5) -> bool:
    are_numbers = len(cells) >= fewest and all(cell.isdecimal() and len(cell) < 19 for cell in cells)
    return are_numbers and all(int(cell) == int(cells[0]) + n for n, cell in enumerate(cells))


def places_of_ids(rows: Grid) -> list[int]:
    """The places at which every row has such a cell. In rows of any length, -1 is the last cell."""
    filled = [row[: max(n for n, cell in enumerate(row) if cell) + 1] for row in rows if any(row)]
    lengths = set(map(len, filled))
    places = [*range(min(lengths, default=0))[:_MOST_LEADING_IDS], *([-1] if lengths - {1} else [])]
    found = [
        place
        for place in places
        if are_ids_among(
            [row[place] for row in filled],
            [cell for row in filled for n, cell in enumerate(row) if cell and n != place % len(row)],
        )
    ]
    # Among items that are numbers too, only ids count up.
    counting = [place for place in places if place >= 0 and counts_up([row[place] for row in filled])]
    found = counting + found if len(counting) == 1 else found
    return list(dict.fromkeys(place % min(lengths) if len(lengths) == 1 else place for place in found))


def are_grouped(cells: Sequence[str]) -> bool:
    """Whether values repeat, and only in a row, as the ids of order lines mostly do."""
    return len(list(groupby(cells))) == len(set(cells)) < len(cells)


def data_in_header(header: Sequence[str], below: Grid, layout: str | None) -> str | None:
    """A cell of the supposed header that is like the cells under it."""
    if layout == "onehot":
        return header[-1] if are_flags(header[1:]) and len(set(header)) < len(header) else None
    for name, column in zip(header, columns_of(below), strict=False):
        if name and (name in column or (re.search(r"\d", name) and shape_of(name) in set(map(shape_of, column)))):
            return name
    return None


def is_surely_header(header: Sequence[str], below: Grid) -> bool:
    """Whether names are a column's words, head numbers or codes, or stand once where nearly all values recur."""
    chance = 1.0
    for name, column in zip(header, columns_of(below), strict=False):
        is_over_digits = not re.search(r"\d", name) and all(re.search(r"\d", cell) for cell in column)
        if is_over_digits or is_column_word(name) or is_called_id(name):
            return True
        chance *= (sum(count == 1 for count in Counter(column).values()) + 1) / (len(column) + 1)
    return chance < 0.01


def header_in_data(below: Grid) -> str | None:
    """A first row of words alone, of which one heads a column of numbers."""
    if len(below) < 3 or any(re.search(r"\d", cell) or cell.lower() in _FLAGS or len(cell) < 3 for cell in below[0]):
        return None
    columns = zip(below[0], columns_of(below[1:]), strict=False)
    return next((name for name, cells in columns if cells and all(map(str.isdecimal, cells))), None)
