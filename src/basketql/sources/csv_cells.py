"""Reads the cells of a CSV file as text, so that 007 is not 7."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path

from basketql.engines.duckdb_engine import Engine, Table
from basketql.errors import InputError
from basketql.sources.columns import reading
from basketql.sources.csv_layout import Layout, open_text
from basketql.sources.files import file_list

_FAULTS = {
    "MISSING COLUMNS": "has fewer cells than the {columns} columns of the header",
    "TOO MANY COLUMNS": "has more cells than the {columns} columns of the header",
    "UNQUOTED VALUE": "has a quote that is not closed, or text after a closing quote",
    "INVALID ENCODING": "is not UTF-8 text. Save the file as CSV UTF-8",
}


def read_cells(engine: Engine, file: Path, layout: Layout, wanted: Collection[str]) -> Table:
    def read(path: Path) -> Table:
        engine.run("DROP TABLE IF EXISTS reject_errors; DROP TABLE IF EXISTS reject_scans")
        with reading(str(file)):
            cells = engine.create("cells", "sources/csv", file=file_list([path]), layout=layout, wanted=wanted)
        for line, kind, explanation in engine.rows("sources/bad_line"):
            fault = _FAULTS.get(kind, "cannot be read: {explanation}")
            raise InputError(
                f"{file}, line {line} {fault.format(columns=len(layout.columns), explanation=explanation)}."
            )
        return cells

    if layout.is_tidy:
        # The cause of an error may be that line ends change further down.
        with suppress(InputError):
            return read(file)
    return read(_tidy_copy(file, layout, engine.folder / "tidy.csv"))


def _tidy_copy(file: Path, layout: Layout, copy: Path) -> Path:
    """DuckDB reads one kind of line end in a file, and miscounts a title's. The lines keep their numbers."""
    with open_text(file) as original, copy.open("w", encoding="utf-8", newline="") as tidy:
        tidy.writelines("-\n" for _ in islice(original, layout.head_lines))
        shutil.copyfileobj(original, tidy)
    return copy
