"""Chooses the columns that hold the basket and the items, and refuses rows that do not fit the layout."""

import re
from collections.abc import Collection, Mapping
from itertools import zip_longest
from typing import NamedTuple, NoReturn

from basketql.errors import InputError
from basketql.settings import names_of, option
from basketql.sources import misfits
from basketql.sources.names import as_typed, find_column, has_usual_names, listed, numbered_columns, usual_column
from basketql.sources.options import RECORD_LAYOUTS, Pick
from basketql.sources.source import Source


class Columns(NamedTuple):
    """Each is a column's exact name, or the option's text where no column has that name."""

    basket: list[str]
    items: list[str]
    # Such as the quantity, by the name that each gets in the lines.
    others: dict[str, Pick]


def choose_columns(source: Source, layout: str, picks: Mapping[str, Pick]) -> Columns:
    basket = [_resolve(source, name) for name in names_of(source.options.basket)]
    others = {alias: pick._replace(name=_resolve(source, pick.name)) for alias, pick in picks.items()}
    item = others.pop("item").name if "item" in others else None
    if layout != "lines" and (
        of_items := [pick for pick in others.values() if pick.option in ("category", "item_name")]
    ):
        raise InputError(f"With --layout {layout}, {option(of_items[0].option)} must name a column of --catalog.")
    taken = [pick.name for pick in others.values()]
    if layout == "lines":
        basket, item = _of_lines(source, basket, item)
    elif not basket:
        basket = _id_column(source, layout)
    if item in basket:
        raise InputError(
            f'--basket and --item are both "{item}". The columns of {source.description} are: {listed(source.columns)}.'
        )
    items = [item] if item else [name for name in source.columns if name not in (*basket, *taken)]
    if layout in RECORD_LAYOUTS:
        excluded = [find_column(items, name) for name in names_of(source.options.exclude_item)]
        items = [name for name in items if name not in excluded]
    if not items:
        raise InputError(f"{source.description} has no column for items. Its columns are: {listed(source.columns)}.")
    if layout == "baskets":
        items = items if item else _of_baskets(source, basket, items)
        _check_cells_are_items(source, basket, items)
    elif layout in RECORD_LAYOUTS:
        _check_records(source, layout, basket, items)
    return Columns(basket, items, others)


def _resolve(source: Source, name: str) -> str:
    by_number = f"column{name}" if name.isdecimal() and source.is_text and not source.options.header else name
    return find_column(source.columns, name) or find_column(source.columns, by_number) or name


def _has_names(source: Source) -> bool:
    return not (source.is_text and all(re.fullmatch(r"column\d+|items", name) for name in source.columns))


def _rows(source: Source) -> misfits.Rows:
    """The first rows, with their header if they have one."""
    names = [name for name, kind in source.columns.items() if not (source.is_text and kind.endswith("]"))]
    return [names, *source.sample()] if _has_names(source) else source.sample()


def _refuse(source: Source, layout: str, reason: str, otherwise: str = "") -> NoReturn:
    advice = misfits.advice(_rows(source), layout)
    raise InputError(f"{source.description} does not fit --layout {layout}: {reason}.{advice}{otherwise}")


def _of_lines(source: Source, basket: list[str], item: str | None) -> tuple[list[str], str]:
    columns = source.columns
    if not _has_names(source) and has_usual_names(source.sample()[0]):
        raise InputError(f"The first row of {source.description} holds the names of columns. Leave out --no-header.")
    basket = basket or list(filter(None, [usual_column(columns, "basket")]))
    item = item or usual_column(columns, "item")
    if len(columns) == 2 and not (basket and item):
        if not basket and not item:
            rows = source.sample()
            if misfits.is_onehot(rows) or misfits.share_items(rows):
                reason = "its two columns hold the same values"
                _refuse(source, "lines", reason, " If they are order lines, name --basket and --item.")
        basket = basket or [next(column for column in columns if column != item)]
        item = item or next((column for column in columns if column not in basket), None)
    if not basket or item is None:
        missing = " and ".join(f"--{role}" for role, name in (("basket", basket), ("item", item)) if not name)
        has_list = any(kind.endswith("]") for kind in columns.values())
        advice = " A list of items is read by --layout baskets." if has_list else misfits.advice(_rows(source))
        raise InputError(
            f"Name the columns of {source.description} with {missing}. Its columns are: {listed(columns)}.{advice}"
        )
    return basket, item


def _id_column(source: Source, layout: str) -> list[str]:
    """A column with a usual name, or else the first that is called an id and never repeats a value."""
    if not _has_names(source):
        return []
    cells = dict(zip(source.columns, zip_longest(*source.sample(), fillvalue=""), strict=False))
    usual = usual_column(source.columns, "basket")
    if usual and not (layout == "onehot" and len(cells.get(usual, ())) > 2 and set(cells[usual]) <= {"0", "1", ""}):
        return [usual]
    first = next(iter(source.columns))
    called = [name for name in cells if _is_called_id(name) and (name == first or name.lower().endswith("id"))]
    return [name for name in called if len(set(cells[name])) == len(cells[name])][:1]


def _is_called_id(name: str) -> bool:
    """The last two are what pandas and R make of an index."""
    return bool(re.search(r"[a-z]I[dD]$|(?i:(^|[\W_])(id|no|nr|number|index)\W*$|^column1$|^unnamed: 0$)", name))


def _of_baskets(source: Source, basket: Collection[str], columns: list[str]) -> list[str]:
    """Beside a list, a column called items or numbered columns, other columns such as a date hold no items."""
    rows = _rows(source)
    if source.is_text and not _has_names(source) and source.options.header is None and not source.options.query:
        otherwise = " If every cell is an item, add --no-header."
        if misfits.is_onehot(rows[1:]):
            _refuse(source, "baskets", "its cells are flags", otherwise)
        if misfits.starts_with_header(rows):
            _refuse(
                source, "baskets", f'its first row, with "{max(rows[0], key=bool)}", looks like a header', otherwise
            )
        if source.may_have_title:
            _refuse(source, "baskets", f'its first row, "{rows[0][0]}", may be a title', f" Remove it.{otherwise}")
        if not basket and misfits.starts_with_ids(rows[1:]):
            _refuse(source, "baskets", "its first column looks like ids", otherwise)
    if not _has_names(source):
        return columns
    lists = [name for name in columns if source.columns[name].endswith("]")]
    if lists and not source.is_text:
        if len(lists) > 1 and not (lists := list(filter(None, [usual_column(lists, "item")]))):
            raise InputError(f"{source.description} has several lists. Name the one of items with --item.")
        return lists
    if misfits.is_onehot(rows[1:]):
        _refuse(source, "baskets", "its cells are flags")
    named = [name for name in columns if name not in lists]
    unnamed = [name for name in named if re.fullmatch(r"column\d+|Unnamed: \d+", name)]
    if chosen := numbered_columns(set(named) - set(unnamed)) or list(filter(None, [usual_column(named, "item")])):
        return [name for name in columns if name in (*chosen, *unnamed, *lists)]
    if len(named) - len(unnamed) > 1 and not misfits.share_items(rows[1:]) and len(rows) > 20:
        otherwise = " Name the column of items with --item, or try --layout attributes."
        _refuse(source, "baskets", "each column holds values of its own", otherwise)
    return columns


def _check_cells_are_items(source: Source, basket: Collection[str], items: Collection[str]) -> None:
    if source.options.item_separator or not all(name in source.columns for name in items):
        return
    names = list(source.columns)
    if not source.is_text and any(source.columns[name].endswith("]") for name in items):
        return
    places = {names.index(name) for name in items}
    rows = [
        [cell for n, cell in enumerate(row) if cell and min(n, len(names) - 1) in places] for row in source.sample()
    ]
    cells = [cell for row in rows for cell in row]
    are_single = max(map(len, rows), default=0) == 1 and not are_written_lists(cells)
    if are_single and (separator := misfits.item_separator(cells, spaces=not basket)):
        raise InputError(
            f'The cells of {source.description}, such as "{max(cells[:5], key=len)[:60]}", hold several items each. '
            f"Add {misfits.joined_items_option(separator)}."
        )


def are_written_lists(cells: Collection[str]) -> bool:
    """Lists as Python, JSON, NumPy and R write them: ['a', 'b'] or {a,b}."""
    return bool(cells) and all(re.fullmatch(r"\[.*]|\{(?!\{).*}", cell, re.DOTALL) for cell in cells)


def _check_records(source: Source, layout: str, basket: list[str], items: list[str]) -> None:
    rows, columns = source.sample(), list(source.columns)
    if layout == "onehot" and len(rows) > 1 and re.fullmatch("(?i)all|sum|(grand )?total", items[-1]):
        counts = {row[columns.index(items[-1])].removesuffix(".0") for row in rows if len(row) == len(columns)}
        if not counts <= {"0", "1", ""}:
            _refuse(source, layout, f'"{items[-1]}" holds totals', f" Add --exclude-item {as_typed(items[-1])}.")
    if source.options.basket or len(rows) < 2:
        return
    ids = [row[columns.index(basket[0]) if basket else 0].removesuffix(".0") for row in rows]
    ids_repeat = len(set(ids)) < len(ids)
    name_the_id = " Or name the id with --basket."
    if has_usual_names(columns) and (ids_repeat or layout == "onehot"):
        _refuse(source, layout, "it has a column of baskets and one of items", name_the_id)
    places = [name for name in numbered_columns(items) if re.match("(?i)item|product", name)]
    if layout == "attributes" and places and misfits.share_items(rows) and not all(row[-1] for row in rows):
        _refuse(source, layout, "its columns are places in a basket", name_the_id)
    first = columns[0]
    if first not in items or set(ids) <= {"0", "1", ""}:
        return
    are_numbers = len(ids) > 3 and not ids_repeat and all(map(str.isdecimal, ids))
    count_up = are_numbers and sorted(map(int, ids)) == list(range(int(ids[0]), int(ids[0]) + len(ids)))
    if (
        (_is_called_id(first) and _has_names(source))
        or count_up
        or (are_numbers and layout == "onehot" and len(ids) > 20)
    ):
        otherwise = f" Add --basket {as_typed(first)}, or leave it out with --exclude-item {as_typed(first)}."
        _refuse(source, layout, f'its column "{first}" looks like ids', otherwise)
