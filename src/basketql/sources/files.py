"""Lines from Parquet and CSV files."""

from collections.abc import Sequence
from pathlib import Path

from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError
from basketql.quoting import fragment, literal
from basketql.sources.columns import Selection, reading, select_lines
from basketql.sources.options import Lines, SourceOptions


def file_list(files: Sequence[Path]) -> str:
    """DuckDB reads every file name as a pattern, so the characters that patterns use are put in brackets."""
    from glob import escape

    return f"[{', '.join(literal(escape(str(file.absolute()))) for file in files)}]"


def select_from_file(engine: Engine, relation: str, options: SourceOptions, description: str) -> Selection:
    if options.table is not None:
        raise InputError(f"{description} is a data file, and has no tables. Leave out --table.")
    with reading(description):
        engine.run(f"CREATE OR REPLACE TEMPORARY VIEW source AS SELECT * FROM {relation}")
    if options.query is None:
        return select_lines(engine.session, "source", options, description)
    return select_lines(engine.session, fragment(options.query), options, f"the query on {description}")


def parquet_lines(engine: Engine, files: Sequence[Path], options: SourceOptions, description: str) -> Lines:
    # By name, a column gets a type that holds every file's values. Otherwise it would get the first file's.
    selection = select_from_file(
        engine, f"read_parquet({file_list(files)}, union_by_name = true)", options, description
    )
    with reading(description):
        lines = engine.create("lines", "select", select=selection.sql)
    return Lines(str(lines), description, selection.basket, selection.item)
