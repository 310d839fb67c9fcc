"""Writes a sheet of a workbook out as text, which is then read like any text file."""

from pathlib import Path
from typing import Any

import fastexcel

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.templates import render
from basketql.options.source import SourceOptions
from basketql.read.column_names import find_column, listed
from basketql.read.text.files import LostCell, TextFile
from basketql.read.text.header import names_the_columns
from basketql.read.text.sheet_xml import sheet_facts


def sheet_as_text(engine: DuckDBEngine, file: Path, name: str, options: SourceOptions) -> TextFile:
    try:
        book = fastexcel.read_excel(file)
        sheets = [
            book.load_sheet_by_name(sheet, header_row=None, skip_rows=0, dtypes="string")
            for sheet in _sheet_names(book.sheet_names, name, options)
        ]
    except fastexcel.FastExcelError as error:
        raise InputError(f"Cannot read {name} as a workbook: {str(error).splitlines()[0]}") from error
    filled = [sheet for sheet in sheets if sheet.height and (options.sheet is not None or sheet.visible == "visible")]
    if not filled:
        raise InputError(f"{name} has no rows{'' if options.sheet is None else ' in that sheet'}.")
    chosen = filled if len(filled) == 1 else [sheet for sheet in filled if _has_the_columns(engine, sheet, options)]
    if len(chosen) != 1:
        names = [sheet.name for sheet in chosen or filled]
        raise InputError(f"{name} has several sheets: {listed(names)}. Choose one with --sheet.")
    return _as_text(engine, file, f"sheet {chosen[0].name} of {name}", chosen[0])


def _as_text(engine: DuckDBEngine, file: Path, name: str, sheet: Any) -> TextFile:
    """A merged range has its value in each of its rows."""
    facts, columns = sheet_facts(file, sheet.name), sheet.available_columns()
    first = columns[0].absolute_index
    merged: dict[str, list[list[int]]] = {}
    for cell, last_row in facts.merged.items():
        if 0 <= cell.column - first < len(columns):
            merged.setdefault(columns[cell.column - first].name, []).append([cell.row, last_row])
    engine.session.connection.register("sheet", sheet)
    with engine.scratch_file(".csv") as path, engine.in_order():
        engine.run(render("read/text/sheet", file=path, merged=merged))
    lost = (LostCell(cell.row, cell.column - first, f"In {name}, {why}.") for cell, why in facts.lost.items())
    return TextFile(path, name, separator=",", lost_cells=tuple(lost))


def _sheet_names(names: list[str], file: str, options: SourceOptions) -> list[str]:
    if options.sheet is None:
        return names
    numbered = {str(number): name for number, name in enumerate(names, start=1)}
    if found := find_column(names, str(options.sheet)) or numbered.get(str(options.sheet)):
        return [found]
    raise InputError(f'{file} has no sheet "{options.sheet}". Its sheets are: {listed(names)}.')


def _has_the_columns(engine: DuckDBEngine, sheet: Any, options: SourceOptions) -> bool:
    engine.session.connection.register("sheet", sheet)
    rows = engine.run("SELECT coalesce(COLUMNS(*), '') FROM sheet LIMIT 20")
    return any(names_the_columns(row, options) for row in rows)
