"""Chooses the columns that hold the basket and the items."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.options.source import RECORD_LAYOUTS, Pick, SourceOptions
from basketql.options.values import names_of, option
from basketql.read.column_names import (
    find_column,
    has_usual_names,
    is_called_id,
    is_row_index,
    listed,
    numbered_columns,
    usual_column,
)
from basketql.read.layout import detect, fit
from basketql.read.layout.fit import cells_of, has_names, refuse, rows_of
from basketql.read.layout.hints import LayoutError
from basketql.read.source import Source


class Columns(NamedTuple):
    """Each is a column's exact name, or the option's text where no column has that name."""

    basket: list[str]
    items: list[str]
    # Such as the quantity, by the name that each gets in the lines.
    others: dict[str, Pick]


def try_options(source: Source, options: SourceOptions) -> None:
    """Raises what these options would raise for the first rows."""
    layout = options.layout or source.default_layout
    options.check_layout(layout)
    choose_columns(source.with_options(options), layout, {} if options.has_catalog else options.picks)


def choose_columns(source: Source, layout: str, picks: Mapping[str, Pick]) -> Columns:
    basket = [_resolve(source, name) for name in names_of(source.options.basket)]
    others = {alias: pick._replace(name=_resolve(source, pick.name)) for alias, pick in picks.items()}
    item = others.pop("item").name if "item" in others else None
    if layout != "lines" and (
        of_items := [pick for pick in others.values() if pick.option in ("category", "item_name")]
    ):
        raise InputError(f"With --layout {layout}, {option(of_items[0].option)} must name a column of --catalog.")
    indexes = row_indexes(source)
    taken = {*indexes, *(pick.name for pick in others.values())}
    if layout in RECORD_LAYOUTS:
        taken.update(
            filter(None, (find_column(source.columns, name) for name in names_of(source.options.exclude_item)))
        )
    if layout == "lines":
        basket, item = _of_lines(source, basket, item)
    elif not basket:
        basket = _id_columns(source, layout, [name for name in source.columns if name not in (*indexes, item)])
    if item in basket:
        raise InputError(
            f'--basket and --item are both "{item}". The columns of {source.description} are: {listed(source.columns)}.'
        )
    taken.update(basket, source.named_index)
    items = [item] if item else [name for name in source.columns if name not in taken]
    if not items:
        raise InputError(f"{source.description} has no column for items. Its columns are: {listed(source.columns)}.")
    if layout == "baskets":
        items = items if item else _of_baskets(source, basket, items)
        fit.check_baskets(source, basket, items)
    elif layout in RECORD_LAYOUTS:
        fit.check_records(source, layout, basket, items)
    fit.check_digits_are_whole(source, [*basket, *(items if layout == "lines" else ())])
    return Columns(basket, items, others)


def row_indexes(source: Source) -> list[str]:
    """The row numbers that pandas and R write without a name."""
    first = [name for name in list(source.columns)[:1] if name == "column1" and source.is_text and has_names(source)]
    return [*first, *filter(is_row_index, source.columns)]


def _resolve(source: Source, name: str) -> str:
    by_number = f"column{name}" if name.isdecimal() and source.is_text and not source.options.header else name
    return find_column(source.columns, name) or find_column(source.columns, by_number) or name


def _of_lines(source: Source, basket: list[str], item: str | None) -> tuple[list[str], str]:
    if not has_names(source) and has_usual_names(source.sample[0]):
        raise InputError(f"The first row of {source.description} holds the names of columns. Leave out --no-header.")
    basket = basket or list(filter(None, [usual_column(source.columns, "basket")]))
    item = item or usual_column(source.columns, "item")
    if basket and item:
        return basket, item
    columns = _two_columns(source)
    if columns and not (item and usual_column([name for name in columns if name != item], "quantity")):
        if not basket and not item:
            _check_basket_is_first(source, *columns)
        basket = basket or [next(column for column in columns if column != item)]
        item = item or next((column for column in columns if column not in basket), None)
    if not basket or item is None:
        missing = " and ".join(f"--{role}" for role, name in (("basket", basket), ("item", item)) if not name)
        names = [
            f"{name}.{field}" if field else name for name in source.columns for field in source.fields_of(name) or [""]
        ]
        has_list = any(kind.endswith("]") and not kind.startswith("STRUCT") for kind in source.columns.values())
        raise LayoutError(
            f"Name the columns of {source.description} with {missing}. Its columns are: {listed(names)}.",
            rows_of(source),
            " A list of items is read by --layout baskets." * has_list,
        )
    return basket, item


def _two_columns(source: Source) -> list[str]:
    """The columns that must be the basket and the item, if there are just two beside row numbers and padding."""
    unnamed = [name for name in source.columns if source.is_text and re.fullmatch(r"column\d+", name)]
    columns = [name for name in source.columns if name not in unnamed or any(cells_of(source, name))]
    indexes = row_indexes(source)
    named = [name for name in columns if name not in indexes]
    if not indexes or len(named) not in (1, 2):
        return columns if len(columns) == 2 and not indexes else []
    # An index that repeats in runs is the basket's, as after pandas' explode.
    if detect.are_grouped(cells_of(source, indexes[0])):
        return columns if len(columns) == 2 else []
    return named if len(named) == 2 and not numbered_columns(named) else []


def _check_basket_is_first(source: Source, first: str, second: str) -> None:
    cells = [cells_of(source, name) for name in (first, second)]
    rows = list(zip(*cells, strict=True))
    name_them = " If they are order lines, name --basket and --item."
    if detect.is_onehot(rows) or detect.share_items(rows):
        refuse(source, "lines", "its two columns hold the same values", also=name_them)
    is_second_grouped = detect.are_grouped(cells[1]) and len(set(cells[1])) > 1
    may_be_second = is_second_grouped or (detect.are_ids_among(*cells[::-1]) and not is_called_id(first))
    if may_be_second and not detect.are_grouped(cells[0]):
        raise InputError(
            f'Of the two columns of {source.description}, "{first}" and "{second}", either may be the basket. '
            "Name them with --basket and --item."
        )


def _id_columns(source: Source, layout: str, names: list[str]) -> list[str]:
    """A column with a usual name, a frame's named index, or the first that is called an id and never repeats."""
    if not has_names(source):
        return []
    usual = usual_column(names, "basket")
    cells = cells_of(source, usual) if usual else []
    is_flag = layout == "onehot" and len(cells) > 2 and set(cells) <= {"0", "1", ""}
    # A lone header such as "basket" stands over the first items.
    is_over_items = layout == "baskets" and source.is_text and not any(rows_of(source)[0][1:])
    if usual and not is_flag and not (is_over_items and not detect.places_of_ids(source.sample)):
        return [usual]
    if source.named_index:
        return list(source.named_index)
    for name in filter(is_called_id, names):
        cells = cells_of(source, name)
        is_flag = layout == "onehot" and name != names[0] and detect.are_flags(cells) and name.casefold() != "id"
        if (
            len(set(cells)) == len(cells)
            and not is_flag
            and (name == names[0] or not name.endswith(("index", "Index")))
        ):
            return [name]
    return []


def _of_baskets(source: Source, basket: list[str], columns: list[str]) -> list[str]:
    """Beside a list, a column called items or numbered columns, other columns such as a date hold no items."""
    if not has_names(source):
        fit.check_rows_without_names(source, basket)
        return columns
    lists = [name for name in columns if source.columns[name].endswith("]")]
    if lists and not source.is_text:
        if len(lists) > 1 and not (lists := list(filter(None, [usual_column(lists, "item")]))):
            raise InputError(f"{source.description} has several lists. Name the one of items with --item.")
        return lists
    if detect.is_onehot(source.sample):
        refuse(source, "baskets", "its cells are flags")
    named = [name for name in columns if name not in lists]
    unnamed = [name for name in named if re.fullmatch(r"column\d+|Unnamed: \d+", name)]
    if chosen := numbered_columns(set(named) - set(unnamed)) or list(filter(None, [usual_column(named, "item")])):
        wanted = {*chosen, *unnamed, *lists}
        return [name for name in columns if name in wanted]
    if len(named) - len(unnamed) > 1:
        fit.check_columns_are_places(source, named)
    return columns
