"""Refuses a source whose first rows do not fit the layout, so that none is mined as another."""

import re
from collections.abc import Collection, Sequence
from typing import NoReturn

from basketql.common.errors import InputError
from basketql.options.values import names_of
from basketql.read.column_names import as_typed, has_usual_names, is_called_id, listed, numbered_columns
from basketql.read.layout import detect
from basketql.read.layout.hints import LayoutError, as_joined_items, spelled
from basketql.read.readers.unsupported import refuse_counted_items
from basketql.read.source import Source

_FEW_COLUMNS = 5


def has_names(source: Source) -> bool:
    return not (source.is_text and all(re.fullmatch(r"column\d+|items", name) for name in source.columns)) or bool(
        source.options.header
    )


def rows_of(source: Source) -> detect.Grid:
    """The first rows, with their header if they have one."""
    names = [name for name, kind in source.columns.items() if not (source.is_text and kind.endswith("]"))]
    names = ["" if source.is_text and name == f"column{n}" else name for n, name in enumerate(names, start=1)]
    return [names, *source.sample] if has_names(source) else source.sample


def cells_of(source: Source, column: str) -> list[str]:
    """Its first cells."""
    place = list(source.columns).index(column)
    return [row[place].removesuffix(".0") if place < len(row) else "" for row in source.sample]


def refuse(source: Source, layout: str, reason: str, otherwise: str = "", also: str = "") -> NoReturn:
    raise LayoutError(
        f"{source.description} does not fit --layout {layout}: {reason}.", rows_of(source), otherwise, also
    )


def records_error(source: Source, column: str) -> InputError:
    fields = [f"{column}.{field}" for field in source.fields_of(column)]
    advice = f" Name one of its fields with --item: {listed(fields)}." if fields else ""
    return InputError(f'"{column}" of {source.description} holds records, not items.{advice}')


def check_digits_are_whole(source: Source, columns: Collection[str]) -> None:
    # The first rows of a query may take as long as all of them.
    for name in columns if source.is_typed_by_hand and not source.options.query else ():
        for cell in cells_of(source, name) if name in source.columns else ():
            if (match := re.fullmatch(r"\d[.,](\d+)[eE]\+(\d\d)", cell)) and len(match[1]) < int(match[2]):
                raise InputError(
                    f'"{name}" of {source.description} holds "{cell}", a long number that a spreadsheet has rounded. '
                    "Different ids would be read as one. Export the column again as text."
                )


def check_rows_without_names(source: Source, basket: Collection[str]) -> None:
    """Of a file of baskets, of which the user has not said whether it has a header."""
    rows = source.sample
    if source.options.header is not None or source.options.query:
        return
    as_items = " If every cell is an item, add --no-header." * (not basket)
    if detect.is_onehot(rows[1:]):
        refuse(source, "baskets", "its cells are flags", also=as_items)
    if detect.starts_with_header(rows) or detect.stands_apart(rows):
        first = max(rows[0], key=bool)
        say_so = " Say whether it is one with --header or --no-header."
        refuse(source, "baskets", f'its first row, with "{first}", looks like a header', say_so)
    if source.may_have_title:
        refuse(source, "baskets", f'its first row, "{rows[0][0]}", may be a title', " Remove it.", as_items)
    for body in (rows, rows[1:]) if len(rows) > 3 else (rows,):
        for place in detect.places_of_ids(body):
            if f"column{place + 1}" not in basket:
                where = "last cells look" if place < 0 else f"column {place + 1} looks"
                refuse(
                    source,
                    "baskets",
                    f'its {where} like ids or dates, such as "{_cell(body[0], place)}"',
                    also=as_items,
                )


def _cell(row: Sequence[str], place: int) -> str:
    return row[place] if place >= 0 else [cell for cell in row if cell][-1]


def check_columns_are_places(source: Source, columns: Sequence[str]) -> None:
    """Of named columns that would all be read as items."""
    rows = list(zip(*(cells_of(source, name) for name in columns), strict=True))
    others = [columns[place] for place in detect.places_of_ids(rows) if place >= 0] or list(
        filter(is_called_id, columns)
    )
    name_them = f" Its columns are: {listed(columns)}. Name the one of items with --item, or select them with --query."
    if others:
        refuse(source, "baskets", f'its column "{others[0]}" looks like ids or dates', name_them)
    if len(rows) > 20 and not detect.share_items(rows):
        refuse(source, "baskets", "each column holds values of its own", name_them)


def check_baskets(source: Source, basket: Collection[str], items: Collection[str]) -> None:
    options, names = source.options, list(source.columns)
    if not all(name in source.columns for name in items):
        return
    if not source.is_text and any(source.columns[name].endswith("]") for name in items):
        return
    places = {place for place, name in enumerate(names) if name in items}
    rows = [[cell for n, cell in enumerate(row) if cell and min(n, len(names) - 1) in places] for row in source.sample]
    if source.is_typed_by_hand:
        refuse_counted_items(source.description, rows)
        if any(row[-2:] == ["NA", "NA"] for row in rows) and "NA" not in names_of(options.exclude_item):
            raise InputError(
                f"The rows of {source.description} are padded with NA, as R writes them. Add --exclude-item NA."
            )
    cells = [cell for row in rows for cell in row]
    refuse_written_records(source, cells)
    joined = as_joined_items(cells, spaces=not basket) if max(map(len, rows), default=0) == 1 else {}
    if (separator := joined.get("item_separator")) and not options.item_separator:
        raise InputError(
            f'The cells of {source.description}, such as "{max(cells[:5], key=len)[:60]}", hold several items each. '
            f"Add {spelled({'item_separator': separator})}."
        )


def refuse_written_records(source: Source, cells: Collection[str]) -> None:
    if cell := next(filter(detect.is_written_record, cells), None):
        raise InputError(
            f"The cells of {source.description}, such as {cell[:60]!r}, hold records as text, not items. "
            "Export them as JSON or Parquet, and name the items' field with --item."
        )


def check_records(source: Source, layout: str, basket: list[str], items: list[str]) -> None:
    rows = source.sample
    if len(rows) < 2:
        return
    if not source.options.basket:
        ids = cells_of(source, basket[0]) if basket else [row[0] for row in rows]
        name_the_id = " If it does fit, name the id with --basket."
        if has_usual_names(source.columns) and (len(set(ids)) < len(ids) or layout == "onehot"):
            refuse(source, layout, "it has a column of baskets and one of items", also=name_the_id)
        places = [name for name in numbered_columns(items) if re.match("(?i)item|product", name)]
        if layout == "attributes" and places and detect.share_items(rows) and not all(row[-1] for row in rows):
            refuse(source, layout, "its columns are places in a basket", also=name_the_id)
    if layout == "attributes" and not basket and (ids := columns_of_ids(source, layout, items, has_id=False)):
        refuse_columns(source, layout, f'its column "{ids[0]}" looks like ids', ids, has_id=False)


def refuse_columns(source: Source, layout: str, reason: str, names: Collection[str], has_id: bool) -> NoReturn:
    """For columns that hold no items. Many of them, or no flag that is off, are a sign of another layout."""
    has_flags = layout != "onehot" or any(
        detect.are_flags([cell]) for row in source.sample for cell in row[1:] if cell != "1"
    )
    if not has_flags or 2 * len(names) > len(source.columns) or len(names) > _FEW_COLUMNS:
        refuse(source, layout, reason, " Columns of values are read by --layout attributes." * (layout == "onehot"))
    as_id = " If a column identifies the basket, name it with --basket." * (not has_id)
    left_out = " ".join(f"--exclude-item {as_typed(name)}" for name in names)
    refuse(source, layout, reason, f"{as_id} To leave {'them' if len(names) > 1 else 'it'} out, add {left_out}.")


def columns_of_ids(source: Source, layout: str, items: Sequence[str], has_id: bool) -> list[str]:
    """An id or a total would be an item of every basket, or an attribute cut into ranges."""
    wanted, rows = set(items), source.sample
    found = []
    for name, cells in zip(source.columns, detect.columns_of(rows), strict=False):
        if name not in wanted or len(rows) < 2 or detect.are_flags(cells):
            continue
        cells = [cell.removesuffix(".0") for cell in cells]
        may_be_the_id = not has_id and len(cells) == len(rows) and all(map(str.isdecimal, cells))
        if layout == "onehot":
            is_total = name == items[-1] and bool(re.fullmatch("(?i)all|sum|(grand )?total", name))
            is_id = is_called_id(name) or is_total or (may_be_the_id and detect.could_be_ids(cells))
        else:
            is_first = name == items[0]
            counts_up = may_be_the_id and detect.counts_up(sorted(cells, key=int), fewest=4)
            is_id = (is_first and is_called_id(name)) or (counts_up and (is_first or min(map(int, cells)) < 2))
        found += [name] * is_id
    return found
