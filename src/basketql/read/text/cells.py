"""Reads the cells of a text file as text, so that 007 is not 7."""

import csv
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.db.quoting import file_list
from basketql.read.layout.hints import LayoutError
from basketql.read.readers.relation import source_errors
from basketql.read.readers.spool import chunks_of, spool
from basketql.read.text.files import TextFile
from basketql.read.text.header import Head

_BAD_QUOTE = "has a quote that is not closed, or text after a closing quote"
_FAULTS = {
    "MISSING COLUMNS": "has fewer cells than the file's {columns} columns",
    "TOO MANY COLUMNS": "has more cells than the file's {columns} columns",
    "UNQUOTED VALUE": _BAD_QUOTE,
}


def read_cells(
    engine: DuckDBEngine, file: TextFile, head: Head, wanted: Collection[str], exact: Collection[str]
) -> Table:
    """The `wanted` columns of a file whose rows are all as long. All but the `exact` ones are trimmed."""

    def read(path: Path) -> Table:
        engine.run("DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans")
        with source_errors(file.name):
            cells = engine.create(
                "cells", "read/text/csv", file=file_list([path]), head=head, wanted=wanted, exact=exact
            )
        for line, kind, explanation in engine.rows("read/text/bad_line"):
            if kind == "INVALID ENCODING":
                raise file.wrong_encoding(line)
            fault = _FAULTS.get(kind, "cannot be read: {why}").format(columns=len(head.columns), why=explanation)
            rows = [*([head.columns] * head.has_header), *head.rows] if kind.endswith("COLUMNS") else []
            raise LayoutError(f"{file.name}, line {line} {fault}.", rows)
        return cells

    if file.encoding == "utf-8" and head.head_lines <= 1 and not head.has_mixed_line_ends:
        # The cause of an error may be that line ends change further down.
        with suppress(InputError):
            return read(file.path)
    return read(_tidy_copy(engine, file, head))


def _tidy_copy(engine: DuckDBEngine, file: TextFile, head: Head) -> Path:
    """DuckDB reads UTF-8 with one kind of line end, and miscounts a title's. The lines keep their numbers."""
    with file.open() as original, engine.scratch_file(".csv") as path, path.open("w", encoding="utf-8") as tidy:
        tidy.writelines("-\n" for _ in islice(original, head.head_lines))
        shutil.copyfileobj(original, tidy)
    return path


def read_ragged_cells(engine: DuckDBEngine, file: TextFile, head: Head, rest: str, exact: Collection[str]) -> Table:
    """Rows of any length. The cells beyond the named columns are a list called `rest`."""
    rows = spool(engine, chunks_of(_ragged_rows(file, head)))
    with source_errors(file.name):
        return engine.create("cells", "read/text/ragged", rows=rows, head=head, rest=rest, exact=exact)


def _ragged_rows(file: TextFile, head: Head) -> Iterator[list[str]]:
    with file.open() as text:
        lines = (line.removeprefix("\ufeff") for line in islice(text, head.head_lines, None))
        reader = csv.reader(lines, delimiter=head.separator, strict=True, skipinitialspace=head.separator != "\t")
        last_line = 0
        try:
            for cells in reader:
                last_line = reader.line_num
                if "".join(cells).strip():
                    yield cells
        except csv.Error as error:
            raise InputError(f"{file.name}, line {head.head_lines + last_line + 1} {_BAD_QUOTE} ({error}).") from error
