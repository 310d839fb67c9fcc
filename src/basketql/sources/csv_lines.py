"""Lines from CSV files. Ids and items are read as text, so that 007 is not 7."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb

from basketql.engines.duckdb_engine import Engine, Table
from basketql.engines.session import cause
from basketql.errors import InputError
from basketql.quoting import identifier
from basketql.sources.columns import Selection, choose_columns, reading
from basketql.sources.csv_layout import find_layout
from basketql.sources.files import file_list, select_from_file
from basketql.sources.options import Lines, SourceOptions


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
        values = {"file": file_list([file]), "layout": layout, "wanted": wanted}
        try:
            cells = (
                engine.append(cells, "sources/csv", **values)
                if cells
                else engine.create("cells", "sources/csv", **values)
            )
        except duckdb.Error as error:
            raise _bad_line(file, error) from error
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


def _bad_line(file: Path, error: duckdb.Error) -> InputError:
    message = str(error)
    line = re.search(r"CSV Error on Line: (\d+)", message)
    place = f"{file}, line {line[1]}" if line else str(file)
    if counts := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message):
        more_or_fewer = "more" if int(counts[2]) > int(counts[1]) else "fewer"
        return InputError(f"{place} has {more_or_fewer} cells than the {counts[1]} columns of the header.")
    if "unterminated quote" in message:
        return InputError(f"{place} has a quote that is not closed, or text after a closing quote.")
    if "Invalid unicode" in message:
        return InputError(f"{place} is not UTF-8 text. Save the file as CSV UTF-8.")
    return InputError(f"Cannot read {place}: {cause(error).split(' Possible')[0]}")
