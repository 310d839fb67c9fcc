"""Tells from the first rows which layout they have, so that none is mined as another."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest

from basketql.sources.names import as_typed, has_usual_names, numbered_columns, usual_column

Rows = Sequence[Sequence[str]]
_FLAGS = {"", "0", "1", "0.0", "1.0", "true", "false", "yes", "no"}


def columns_of(rows: Rows) -> list[list[str]]:
    return [[cell for cell in column if cell] for column in zip_longest(*rows, fillvalue="")]


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _are_flags(cells: Collection[str]) -> bool:
    return {cell.lower() for cell in cells} <= _FLAGS


def is_onehot(body: Rows) -> bool:
    """Every column but a few, such as an id, holds flags."""
    columns = columns_of(body)
    flags = sum(_are_flags(column) for column in columns if column)
    return len(body) > 1 and len(set(map(len, body))) == 1 and flags > 1 and flags > 0.6 * sum(map(bool, columns))


def share_items(body: Rows) -> bool:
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


def joined_items_option(separator: str) -> str:
    return f"--item-separator {separator!r}"


def starts_with_header(rows: Rows) -> bool:
    """Whether the first row of a file of baskets holds the names of columns, like Item1 and Item2."""
    first, below = rows[0], {cell for row in rows[1:] for cell in row}
    names = numbered_columns(first)
    if names and len(names) >= len(list(filter(None, first))) - 2 and len(rows) > 2:
        return _shape(names[0]) not in set(map(_shape, below))
    name = usual_column(first, "basket") or usual_column(first, "item")
    return name is not None and name not in below and (len(first) == 1 or name == first[0] or has_usual_names(first))


def starts_with_ids(rows: Rows) -> bool:
    """Whether every row starts with a number or a code of its own, and the cells after it are names."""
    ids, rest = [row[0] for row in rows], [cell for row in rows for cell in row[1:] if cell]
    shapes = set(map(_shape, ids))
    are_ids = all(map(str.isdecimal, ids)) or (len(shapes) == 1 and bool(re.fullmatch("[^ =]*0[^ =]*", min(shapes))))
    return (
        len(rows) > 2
        and are_ids
        and bool(rest)
        and 2 * sum(_shape(cell) == _shape(ids[0]) for cell in rest) < len(rest)
    )


def data_in_header(header: Sequence[str], below: Rows, layout: str | None) -> str | None:
    """A cell of the supposed header that is like the cells under it."""
    if layout == "onehot":
        return header[-1] if _are_flags(header[1:]) and len(set(header)) < len(header) else None
    for name, column in zip(header, columns_of(below), strict=False):
        if name and (name in column or (re.search(r"\d", name) and _shape(name) in set(map(_shape, column)))):
            return name
    return None


def header_in_data(below: Rows) -> str | None:
    """A first row of words alone, of which one heads a column of numbers."""
    if len(below) < 3 or any(re.search(r"\d", cell) or cell.lower() in _FLAGS or len(cell) < 3 for cell in below[0]):
        return None
    columns = zip(below[0], columns_of(below[1:]), strict=False)
    return next((name for name, cells in columns if cells and all(map(str.isdecimal, cells))), None)


def likely_options(rows: Rows) -> str | None:
    """The options that would read these rows, the first of which may be a header."""
    first, body = rows[0], rows[1:]
    if is_onehot(body):
        return "--layout onehot"
    has_header = starts_with_header(rows)
    data = body if has_header else rows
    has_ids = starts_with_ids(body)
    ids_repeat = len({row[0] for row in body}) < len(body)
    name = usual_column(first, "basket") or (first[0] if has_ids and not ids_repeat else None)
    basket = f" --basket {as_typed(name)}" if has_header and name else " --header" * has_header
    if not first[0] and has_ids:
        basket = " --header"
    elif not has_header and has_ids:
        basket = (
            " --no-header --basket 1" if _shape(first[0]) == _shape(body[0][0]) else f" --basket {as_typed(first[0])}"
        )
    columns = [column for column in columns_of(data) if column]
    may_be_joined = not (has_ids and ids_repeat) and 0 < len(columns) <= 2 + has_header
    if may_be_joined and (separator := item_separator(columns[-1], spaces=len(columns) == 1)):
        return f"--layout baskets{basket} {joined_items_option(separator)}"
    if has_usual_names(first):
        return "--layout lines"
    is_ragged = 10 * Counter(map(len, data)).most_common(1)[0][1] < 9 * len(data) if data else False
    if is_ragged or (share_items(data) and not (has_ids and ids_repeat)):
        return f"--layout baskets{basket}"
    if has_ids and ids_repeat:
        has_names = _shape(first[0]) != _shape(body[0][0])
        return "--layout lines" + ("" if has_names else f" --no-header --basket 1 --item {len(first)}")
    return f"--layout baskets{basket}" if has_header and numbered_columns(first) else None


def advice(rows: Rows, layout: str | None = None) -> str:
    """A sentence to append to a message, where the rows look like another layout than was asked for."""
    options = likely_options(rows) if rows else None
    return (
        f" The rows look as if {options} would read them."
        if options not in (None, f"--layout {layout or 'lines'}")
        else ""
    )
