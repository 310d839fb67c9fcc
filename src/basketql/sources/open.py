"""Picks the reader for a source."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from basketql.engines.databases import DATABASE_SUFFIXES, Location
from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError, did_you_mean
from basketql.sources.database import database_lines
from basketql.sources.files import parquet_lines
from basketql.sources.options import Lines, SourceOptions

_PARQUET = (".parquet", ".pq", ".parq")
_TEXT = (".csv", ".tsv", ".tab", ".txt", ".psv")


@contextmanager
def open_lines(engine: Engine, source: Location, options: SourceOptions) -> Iterator[Lines]:
    """The source's lines. It is held only while the block runs."""
    if not isinstance(source, duckdb.DuckDBPyConnection):
        files = _find_files(source)
        # By name alone: opening and closing a DuckDB file would drop the lock that this process may have on it.
        name = files[0].name.lower()
        if name.endswith(_PARQUET):
            yield parquet_lines(engine, files, options, str(source))
            return
        if name.removesuffix(".gz").endswith(_TEXT):
            from basketql.sources.csv_lines import csv_lines

            yield csv_lines(engine, files, options, str(source))
            return
        if len(files) > 1 or not (name.endswith(DATABASE_SUFFIXES) or options.table or options.query):
            raise InputError(
                f"{source} is not a kind of source that basketql reads: a DuckDB file with --table or --query, "
                "Parquet (.parquet) or CSV (.csv, .tsv, .txt, also with .gz)."
            )
        source = files[0]
    with database_lines(engine, source, options) as lines:
        yield lines


def _find_files(source: object) -> list[Path]:
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"A source is a path or a DuckDB connection, not a {type(source).__name__}. "
            "Register a data frame on a connection, and name it as the table."
        )
    if "://" in str(source):
        # The URL may hold a password, so it is not repeated.
        raise InputError("A source must be a local file. Export the lines from the database to Parquet or CSV.")
    path = Path(source).expanduser()
    if os.path.isdir(path):
        raise InputError(f"{source} is a folder. To read its files, quote a pattern such as '{path / '*.parquet'}'.")
    if os.path.exists(path):
        return [path]
    from glob import glob

    if files := sorted(Path(name) for name in glob(str(path), recursive=True) if os.path.isfile(name)):
        return files
    neighbours = [Path(name).name for name in glob(str(path.parent / "*"))]
    raise InputError(f"There is no file {source}.{did_you_mean(path.name, neighbours)}")
