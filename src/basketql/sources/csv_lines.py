"""Lines from CSV files."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError
from basketql.quoting import fragment, identifier
from basketql.sources.columns import Selection, check_where, choose_columns, reading
from basketql.sources.csv_cells import read_cells
from basketql.sources.csv_layout import find_layout
from basketql.sources.files import select_from_file
from basketql.sources.options import Lines, SourceOptions
from basketql.templates import render

# Text becomes one of these only if it would be spelled the same again.
_EXACT_TYPES = ("BIGINT", "DATE", "TIMESTAMP")


def csv_lines(engine: Engine, files: Sequence[Path], options: SourceOptions, description: str) -> Lines:
    layouts = {file: find_layout(file, options) for file in files}
    columns = layouts[files[0]].columns
    for file, layout in layouts.items():
        if sorted(map(str.casefold, layout.columns)) != sorted(map(str.casefold, columns)):
            raise InputError(f"{file} has other columns than {files[0]}: {', '.join(layout.columns)}.")

    named: Sequence[str] = () if options.query else choose_columns(columns, options, description)
    sql = [text for text in (options.query, options.where, *(set(named) - set(columns))) if text]
    # Reading and typing a column takes time, and SQL cannot use one without its name, but for a query's star.
    mentioned = [name for name in columns if name.replace('"', '""').casefold() in " ".join(sql).casefold()]
    wanted = columns if options.query else [name for name in columns if name in (*named, *mentioned)] or columns
    tables = [read_cells(engine, file, layout, wanted) for file, layout in layouts.items()]
    # The other columns stay, empty, so that a mistyped name is answered with all the file's names.
    others = "".join(f", NULL::VARCHAR AS {identifier(name)}" for name in columns if name not in wanted)
    cells = f"({' UNION ALL '.join(f'SELECT *{others} FROM {table}' for table in tables)})"
    if sql:
        selection = _select_with_types(engine, cells, mentioned, named, options, description)
        with reading(description):
            lines = str(engine.create("lines", "select", select=selection.sql))
    else:
        basket, item = named
        selection = select_from_file(engine, cells, replace(options, basket=basket, item=item), description)
        lines = f"(\n{selection.sql}\n)"
    respellings = engine.create("respellings", "sources/respellings", lines=lines)
    tidy = render("sources/tidy_lines", lines=lines, respellings=respellings)
    return Lines(f"(\n{tidy}\n)", description, selection.basket, selection.item, respellings.rows)


def _select_with_types(
    engine: Engine, cells: str, columns: Sequence[str], named: Collection[str], options: SourceOptions, description: str
) -> Selection:
    """The user's SQL sees numbers and dates as such, as far as that leaves ids and items spelled as in the file."""
    found = engine.rows("sources/cell_types", cells=cells, columns=columns) if columns else []
    types = {name: kind for name, kind, _ in found if kind}
    exact = {name: kind for name, kind in types.items() if kind in _EXACT_TYPES}
    if options.query:
        merging = [name for name, _, merges in found if merges]
        selection = select_from_file(engine, _typed(cells, _without(types, merging)), options, description)
        if "DOUBLE" in selection.types:
            selection = select_from_file(engine, _typed(cells, exact), options, description)
        return selection

    if options.where:
        check_where(engine.session, _typed(cells, types), options.where, description)
        both = _typed(f"(SELECT *, cells AS __text FROM {cells} AS cells)", types)
        cells = f"(SELECT unnest(__text) FROM {both} WHERE {fragment(options.where)})"
    options = replace(options, where=None)
    for kinds in ({}, exact):
        with suppress(InputError):
            return select_from_file(engine, _typed(cells, _without(kinds, named)), options, description)
    return select_from_file(engine, _typed(cells, _without(types, named)), options, description)


def _without(types: Mapping[str, str], names: Collection[str]) -> dict[str, str]:
    return {name: kind for name, kind in types.items() if name not in names}


def _typed(cells: str, types: Mapping[str, str]) -> str:
    casts = ", ".join(f"{identifier(name)}::{kind} AS {identifier(name)}" for name, kind in types.items())
    return f"(SELECT * REPLACE ({casts}) FROM {cells})" if casts else cells
