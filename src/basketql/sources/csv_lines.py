"""Lines from CSV files. Ids and items are read as text, so that 007 is not 7."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb

from basketql.engines.duckdb_engine import Engine, Table
from basketql.errors import InputError
from basketql.quoting import identifier
from basketql.sources.columns import Selection, choose_columns, reading
from basketql.sources.csv_layout import Layout, find_layout, open_text
from basketql.sources.files import file_list, select_from_file
from basketql.sources.options import Lines, SourceOptions

_FAULTS = {
    "MISSING COLUMNS": "has fewer cells than the {columns} columns of the header",
    "TOO MANY COLUMNS": "has more cells than the {columns} columns of the header",
    "UNQUOTED VALUE": "has a quote that is not closed, or text after a closing quote",
    "INVALID ENCODING": "is not UTF-8 text. Save the file as CSV UTF-8",
}


def csv_lines(engine: Engine, files: Sequence[Path], options: SourceOptions, description: str) -> Lines:
    layouts = {file: find_layout(file) for file in files}
    columns = layouts[files[0]].columns
    for file, layout in layouts.items():
        if sorted(map(str.casefold, layout.columns)) != sorted(map(str.casefold, columns)):
            raise InputError(f"{file} has other columns than {files[0]}: {', '.join(layout.columns)}.")

    named = () if options.query else choose_columns(columns, options, description)
    has_sql = bool(options.query or options.where or set(named) - set(columns))
    wanted = columns if has_sql else named
    cells = None
    for file, layout in layouts.items():
        cells = _read_cells(engine, cells, file, layout, wanted)
    assert cells

    if has_sql:
        selection = _select_typed(engine, cells, [name for name in columns if name not in named], options, description)
    else:
        selection = select_from_file(engine, str(cells), SourceOptions(options.table, None, *named), description)
    with reading(description):
        lines = f"(\n{selection.sql}\n)" if not has_sql else str(engine.create("lines", "select", select=selection.sql))
    return Lines(_with_one_spelling(engine, lines), description, selection.basket, selection.item)


def _select_typed(
    engine: Engine, cells: Table, columns: Collection[str], options: SourceOptions, description: str
) -> Selection:
    """The user's SQL sees numbers and dates as such, unless that would change how an id or an item is spelled."""
    types = (
        dict(zip(columns, engine.row("sources/cell_types", cells=cells, columns=columns), strict=True))
        if columns
        else {}
    )
    for unsafe in ((None,), (None, "DOUBLE")):
        casts = [
            f"{identifier(name)}::{kind} AS {identifier(name)}" for name, kind in types.items() if kind not in unsafe
        ]
        typed = f"(SELECT * REPLACE ({', '.join(casts)}) FROM {cells})" if casts else str(cells)
        selection = select_from_file(engine, typed, options, description)
        if "DOUBLE" not in selection.types or not options.query:
            break
    return selection


def _with_one_spelling(engine: Engine, lines: str) -> str:
    """Names that differ only in letter case or Unicode form become the commonest of them."""
    respellings = engine.create("respellings", "sources/respellings", lines=lines)
    if not respellings.rows:
        return lines
    item = "coalesce(commonest, item::VARCHAR)"
    return f"(SELECT basket_id, {item} AS item FROM {lines} LEFT JOIN {respellings} USING (item))"


def _read_cells(engine: Engine, cells: Table | None, file: Path, layout: Layout, wanted: Collection[str]) -> Table:
    """The wanted cells of a file, after those in `cells`."""

    def read(path: Path) -> Table:
        values = {"file": file_list([path]), "layout": layout, "wanted": wanted}
        return (
            engine.append(cells, "sources/csv", **values) if cells else engine.create("cells", "sources/csv", **values)
        )

    with reading(str(file)):
        try:
            table = read(file)
        except duckdb.InvalidInputException as error:
            # DuckDB reads one kind of line end in a file. Python reads any mixture.
            if "state machine reached an invalid state" not in str(error):
                raise
            with open_text(file) as mixed, open(engine.folder / "lines.csv", "w", encoding="utf-8") as uniform:
                shutil.copyfileobj(mixed, uniform)
            table = read(Path(uniform.name))
    for line, kind, explanation in engine.rows("sources/bad_line"):
        fault = _FAULTS.get(kind, "cannot be read: {explanation}")
        raise InputError(f"{file}, line {line} {fault.format(columns=len(layout.columns), explanation=explanation)}.")
    return table
