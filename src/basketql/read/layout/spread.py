"""Spreads rows that are whole baskets into lines."""

from collections.abc import Callable, Collection, Mapping
from itertools import pairwise

from basketql.common.errors import InputError, did_you_mean
from basketql.db.engine import Table, where
from basketql.db.quoting import literal
from basketql.db.templates import relation, render
from basketql.options.bins import parse_bins
from basketql.options.source import RECORD_LAYOUTS
from basketql.read.column_names import find_column, listed
from basketql.read.layout import detect
from basketql.read.layout.fit import columns_of_ids, records_error, refuse_columns
from basketql.read.source import MISSING_MARKS, Source
from basketql.read.text.cell_types import Column, is_number, sure_of

# The names of the columns that hold items, by their aliases in the rows.
ItemColumns = Mapping[str, str]


def spread(source: Source, layout: str, rows: str, columns: ItemColumns, keys: Collection[str]) -> tuple[str, str]:
    """The rows numbered as `row_no`, and their lines, one for each `item`. A row without items has one empty line."""
    engine, is_record = source.engine, layout in RECORD_LAYOUTS
    types = engine.columns(rows)
    others = [name for name in types if name not in columns]
    numbered = engine.create(
        "rows", "read/layout/numbered", rows=rows, others=others, columns=columns, is_record=is_record
    )
    labels = [name for name in ("key_0", "row_label") if types.get(name) == "VARCHAR"]
    marked = relation("read/layout/rows", rows=numbered, keys=keys, labels=labels, is_record=is_record)
    items = _ITEMS[layout](source, f"(FROM {marked} WHERE NOT is_total)", columns, {x: types[x] for x in columns})
    return marked, str(engine.create("spread", "read/layout/lines", rows=marked, others=others, items=f"(\n{items}\n)"))


def _of_baskets(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    for alias, kind in types.items():
        if kind.startswith(("STRUCT", "MAP")):
            raise records_error(source, columns[alias])
    options, cells = source.options, relation("read/layout/basket_cells", rows=rows, types=types)
    first = source.engine.run(
        f"FROM {relation('read/layout/basket_cells', rows=f'(FROM {rows} LIMIT 100)', types=types)}"
    )
    are_single = len({number for number, _ in first}) == len(first)
    are_lists = are_single and detect.are_written_lists([cell.strip() for _, cell in first])
    return render(
        "read/layout/baskets",
        cells=cells,
        is_list=detect.WRITTEN_LIST if are_lists else detect.QUOTED_LIST,
        separator=options.item_separator,
        trims=not options.exact_items and bool(source.is_text or options.item_separator),
    )


def _of_onehot(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    engine = source.engine
    cells = engine.create("flags", "read/layout/flags", rows=rows)
    meanings = engine.create("meanings", "read/layout/flag_meanings", cells=cells)
    unknown = engine.rows("read/layout/unknown_flag", cells=cells, meanings=meanings)
    names = list(columns.values())
    refused = {
        names[place - 1]: f'holds "{cell[:60]}", which is not 0 or 1, true or false, yes or no, or a quantity'
        for place, cell in unknown
    }
    has_id = "key_0" in engine.columns(rows)
    for name in columns_of_ids(source, "onehot", names, has_id):
        refused.setdefault(name, "looks like ids or totals")
    for name, reason in refused.items():
        refuse_columns(source, "onehot", f'its column "{name}" {reason}', refused, has_id)
    return render("read/layout/onehot", cells=cells, meanings=meanings, names=names)


def _of_attributes(source: Source, rows: str, columns: ItemColumns, types: Mapping[str, str]) -> str:
    bins, by_column = parse_bins(source.options.bins)
    engine, kinds = source.engine, dict(enumerate(types.values(), start=1))
    cells = engine.create(
        "attribute_cells",
        "read/layout/attribute_cells",
        rows=rows,
        floats=[place for place, kind in kinds.items() if kind in ("DOUBLE", "FLOAT")],
        is_typed_by_hand=source.is_typed_by_hand,
    )
    names = list(columns.values())
    edges = {_place_of(source, names, column): cuts for column, cuts in by_column.items()}
    if source.is_typed_by_hand:
        cells = _without_marks(source, cells, names)
    numeric = [place for place, kind in kinds.items() if is_number(kind)]
    values = engine.create(
        "values",
        "read/layout/known_values",
        cells=cells,
        numeric=numeric,
        is_text=source.is_text,
        bins=bins,
        edges=edges,
    )
    # The columns that each way of reading a number is for.
    casts = {"TRY_CAST(cell AS DOUBLE)": list(numeric)}
    for (place,) in sorted(engine.rows("db/distinct", value="place", rows=where(values, f"place NOT IN {numeric}"))):
        with engine.dropping_tables():
            column = Column(source, f"(SELECT cell FROM {values} WHERE place = {place})", "cell", names[place - 1])
            if kind := column.as_number():
                casts.setdefault(sure_of(kind).cast, []).append(place)
    for place in edges.keys() - {place for places in casts.values() for place in places}:
        raise InputError(f'--bins has edges for "{names[place - 1]}", which is not a column of numbers.')
    labels = {place: _range_labels(cuts) for place, cuts in edges.items()}
    ranges = {"bins": bins, "edges": edges, "labels": labels}
    return render("read/layout/attributes", cells=cells, values=values, casts=casts, names=names, **ranges)


def _place_of(source: Source, names: list[str], column: str) -> int:
    if not (name := find_column(names, column)):
        advice = did_you_mean(column, names) or f" They are: {listed(names)}."
        raise InputError(f'--bins has edges for "{column}", which is no attribute of {source.description}.{advice}')
    return names.index(name) + 1


def _range_labels(edges: list[float]) -> list[str]:
    """sql/use/recommend/keys.sql reads them back."""
    shown = [repr(edge).removesuffix(".0") for edge in edges]
    return [f"under {shown[0]}", *(f"{low} to under {high}" for low, high in pairwise(shown)), f"{shown[-1]} or more"]


def _without_marks(source: Source, cells: Table, names: list[str]) -> Table:
    """Among words, such a mark could also be a value, like NA for North America."""
    marks = source.engine.rows("read/layout/marks", cells=cells, marks=MISSING_MARKS)
    if found := [f'"{mark}" in {names[place - 1]}' for place, mark, is_among_words in marks if is_among_words]:
        source.warnings.append(f"Read as missing: {listed(found, 5)}. If that is a value, add --exact-items.")
    known = where(cells, f"cell NOT IN ({', '.join(map(literal, MISSING_MARKS))})")
    return source.engine.copy("attribute_cells", known) if marks else cells


_ITEMS: dict[str, Callable[[Source, str, ItemColumns, Mapping[str, str]], str]] = {
    "baskets": _of_baskets,
    "onehot": _of_onehot,
    "attributes": _of_attributes,
}
