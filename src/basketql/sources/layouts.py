"""Spreads rows that are whole baskets into lines."""

from collections.abc import Callable, Mapping

from basketql.errors import InputError
from basketql.sources import misfits
from basketql.sources.cell_types import Column, is_number, sure_of
from basketql.sources.columns import are_written_lists
from basketql.sources.names import as_typed
from basketql.sources.options import DEFAULT_BINS
from basketql.sources.source import Source
from basketql.templates import render

# The names of the columns that hold items, by their aliases in the rows.
ItemColumns = Mapping[str, str]


def spread(source: Source, layout: str, rows: str, columns: ItemColumns) -> str:
    """The rows, numbered as `row_no`, with a line for each `item`. A row without items keeps one empty line."""
    engine = source.engine
    numbered = str(engine.create("rows", "select", select=f"SELECT row_number() OVER () AS row_no, * FROM {rows}"))
    types = engine.session.columns(numbered)
    items = _ITEMS[layout](source, numbered, columns, {alias: types[alias] for alias in columns})
    return str(engine.create("spread", "layouts/lines", rows=numbered, columns=columns, items=f"(\n{items}\n)"))


def _of_baskets(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    for alias, kind in types.items():
        if kind.startswith(("JSON", "STRUCT", "MAP")):
            raise InputError(
                f'"{columns[alias]}" of {source.description} holds records, not items. Pick their key, as in '
                f'--item "list_transform({columns[alias]}, lambda x: x.sku)".'
            )
    first = source.engine.rows(
        "layouts/baskets", rows=f"(FROM {rows} LIMIT 100)", types=types, are_lists=False, separator=None, trims=True
    )
    are_lists = len({number for number, _ in first}) == len(first) and are_written_lists([cell for _, cell in first])
    options = source.options
    return render(
        "layouts/baskets",
        rows=rows,
        types=types,
        are_lists=are_lists,
        separator=None if are_lists else options.item_separator,
        trims=not options.exact_items and bool(source.is_text or options.item_separator),
    )


def _of_onehot(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    engine = source.engine
    numbers = [alias for alias, kind in types.items() if is_number(kind) or kind == "BOOLEAN"]
    cells = engine.create("flags", "layouts/flags", rows=rows, columns=list(columns), numbers=numbers)
    meanings = engine.create("meanings", "layouts/flag_meanings", cells=cells)
    for place, cell in engine.rows("layouts/unknown_flag", cells=cells, meanings=meanings):
        name = list(columns.values())[place - 1]
        advice = misfits.advice([list(source.columns), *source.sample()], "onehot") or (
            f" If it identifies the basket, add --basket {as_typed(name)}. To leave it out, add --exclude-item "
            f"{as_typed(name)}. For columns of values, use --layout attributes."
        )
        raise InputError(
            f'{source.description} does not fit --layout onehot: its column "{name}" holds "{cell[:60]}", which is '
            f"not 0 or 1, true or false, yes or no, or a quantity.{advice}"
        )
    return render("layouts/onehot", cells=cells, meanings=meanings, names=columns.values())


def _of_attributes(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    bins = DEFAULT_BINS if source.options.bins is None else source.options.bins
    numbers = {}
    for alias, name in columns.items():
        if is_number(types[alias]):
            numbers[alias] = f"nullif({alias}::DOUBLE, 'nan')"
        elif bins and source.is_text:
            column = Column(source, f"(\n{render('layouts/known_values', rows=rows, name=alias)}\n)", alias, name)
            if column.cells.rows > bins and (kind := column.as_number()):
                numbers[alias] = f"if({alias} IN (SELECT cell FROM {column.cells}), {sure_of(kind).of(alias)}, NULL)"
    cells = source.engine.create(
        "attribute_cells", "layouts/attribute_cells", rows=rows, types=types, numbers=numbers if bins else {}
    )
    return render("layouts/attributes", cells=cells, names=columns.values(), bins=bins)


_ITEMS: dict[str, Callable[[Source, str, ItemColumns, Mapping[str, str]], str]] = {
    "baskets": _of_baskets,
    "onehot": _of_onehot,
    "attributes": _of_attributes,
}
