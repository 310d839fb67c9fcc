"""Suggests the options that would read rows which do not fit their layout. Each is tried before it is given."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from basketql.common.errors import InputError
from basketql.options.source import SourceOptions
from basketql.options.values import option
from basketql.read.column_names import (
    as_typed,
    has_usual_names,
    is_called_id,
    is_column_word,
    is_row_index,
    numbered_columns,
    usual_column,
)
from basketql.read.layout import detect
from basketql.read.layout.detect import Grid

Changes = dict[str, Any]


class LayoutError(InputError):
    """The first of `rows` may be a header. `otherwise` is said where no other options are known to fit."""

    def __init__(self, message: str, rows: Grid = (), otherwise: str = "", also: str = "") -> None:
        super().__init__(message + otherwise + also)
        self.seen, self.rows, self.also = message, rows, also


@contextmanager
def hinting(options: SourceOptions, attempt: Callable[[SourceOptions], object], is_file: bool) -> Iterator[None]:
    """`attempt` raises an InputError for options that would be refused. Only a file has the options for a header."""
    try:
        yield
    except LayoutError as error:
        changes = _likely_changes(error.rows) if error.rows else {}
        changes = {name: value for name, value in changes.items() if is_file or name != "header"}
        changes = {name: value for name, value in changes.items() if not _is_given(options, name, value)}
        if changes and not ("basket" in changes and options.basket) and _works(attempt, options, changes):
            raise InputError(f"{error.seen} Try {spelled(changes)}.{error.also}") from None
        raise InputError(str(error)) from None


def _is_given(options: SourceOptions, name: str, value: object) -> bool:
    if name == "basket":
        return [name.casefold() for name in options.basket or ()] == [str(value).casefold()]  # type: ignore[union-attr]
    return name != "layout" and getattr(options, name) == value


def _works(attempt: Callable[[SourceOptions], object], options: SourceOptions, changes: Changes) -> bool:
    try:
        changed = replace(options, **changes)
        attempt(changed)
    except InputError:
        return False
    return changed != replace(options, layout=options.layout or "lines")


def spelled(changes: Changes) -> str:
    return " ".join(
        ("--header" if value else "--no-header") if name == "header" else f"{option(name)} {as_typed(str(value))}"
        for name, value in changes.items()
    )


def _likely_changes(rows: Grid) -> Changes:
    """Nothing, unless every column is accounted for."""
    has_index = len(rows[0]) > 1 and (not rows[0][0] or is_row_index(rows[0][0]))
    if has_index:
        rows = [row[1:] for row in rows]
    first, body = rows[0], rows[1:]
    if not body:
        return {} if detect.starts_with_header(rows) or len(first) < 2 else {"layout": "baskets"}
    if detect.is_onehot(body):
        return _as_onehot(first, body)
    places = detect.places_of_ids(body)
    heads_ids = any(detect.shape_of(first[n]) != detect.shape_of(body[0][n]) for n in places if 0 <= n < len(first))
    if has_index or heads_ids or detect.starts_with_header(rows):
        return _with_header(first, body, places)
    if len(places) > 1 or places == [-1]:
        return {}
    if places and len({row[places[0]] for row in rows}) < len(rows):
        are_lines = set(map(len, rows)) == {2} and not as_joined_items([row[1 - places[0]] for row in rows])
        return {"layout": "lines", "header": False, "basket": places[0] + 1, "item": 2 - places[0]} if are_lines else {}
    found = _as_baskets([[cell for n, cell in enumerate(row) if n not in places] for row in rows], has_id=bool(places))
    return {"layout": "baskets", "header": False, "basket": places[0] + 1} | found if found and places else found


def _as_onehot(names: Sequence[str], body: Grid) -> Changes:
    others = {
        name: cells for name, cells in zip(names, detect.columns_of(body), strict=False) if not detect.are_flags(cells)
    }
    if not others:
        return {"layout": "onehot"}
    (name, cells), *more = others.items()
    return {"layout": "onehot", "basket": name} if not more and len(cells) == len(body) and _is_id(name, cells) else {}


def _is_id(name: str, cells: Sequence[str]) -> bool:
    is_named = is_called_id(name) or bool(usual_column([name], "basket"))
    return len(set(cells)) == len(cells) and (is_named or detect.could_be_ids(cells))


def _with_header(names: Sequence[str], body: Grid, places: list[int]) -> Changes:
    numbered = numbered_columns(names)
    ids = [name for n, name in enumerate(names) if (n in places or is_called_id(name)) and name not in numbered]
    basket = usual_column(names, "basket") or (ids[0] if len(ids) == 1 else None)
    columns = dict(zip(names, detect.columns_of(body), strict=False))
    others = [name for name in names if name and name != basket]
    item = usual_column(others, "item") or (others[0] if len(others) == 1 else None)
    ids_repeat = basket in columns and len(set(columns[basket])) < len(columns[basket])
    if ids_repeat:
        return {"layout": "lines"} if has_usual_names(names) or len(names) == 2 else {}
    if (ids and not basket) or (basket and not _is_id(basket, columns.get(basket, []))):
        return {}
    chosen: Changes = {"layout": "baskets"} | ({"basket": basket} if basket else {"header": True})
    if item and max(map(len, body)) <= len(names) and not numbered:
        joined = as_joined_items(columns.get(item, []))
        return chosen | ({"item": item} if len(others) > 1 else {}) | joined if joined else {}
    cells = [[cell for n, cell in enumerate(row) if basket not in names[n : n + 1]] for row in body]
    stems = {name.rstrip("0123456789 _") for name in numbered}
    are_places = any(len(stem) < 2 or is_column_word(stem) for stem in stems) and (
        detect.share_items(cells) or any(not all(row) for row in cells)
    )
    return chosen if are_places or (_as_baskets(cells, has_id=True) and len(others) < 2) else {}


def _as_baskets(rows: Grid, has_id: bool) -> Changes:
    """For rows that hold nothing but items."""
    filled = [[cell for cell in row if cell] for row in rows]
    if max(map(len, filled)) == 1:
        return as_joined_items([row[0] for row in filled if row], spaces=not has_id)
    is_ragged = 10 * max(map([len(row) for row in filled].count, set(map(len, filled)))) < 9 * len(rows)
    return {"layout": "baskets"} if detect.share_items(rows) or (is_ragged and len(set(map(len, rows))) > 1) else {}


def as_joined_items(cells: list[str], spaces: bool = False) -> Changes:
    if any(map(detect.is_written_record, cells)):
        return {}
    if detect.are_written_lists(cells) or any(re.match(detect.QUOTED_LIST, cell) for cell in cells):
        return {"layout": "baskets"}
    separator = detect.item_separator(cells, spaces)
    return {"layout": "baskets", "item_separator": separator} if separator else {}
