"""Picks the reader for a source."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import duckdb

from basketql.common.errors import InputError
from basketql.db.databases import looks_like_url
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.db.spark_session import is_from_spark
from basketql.options.source import TEXT_OPTIONS, SourceOptions
from basketql.read.readers.database import open_duckdb
from basketql.read.readers.files import SUFFIXES, find_files, kind_of, unpacked
from basketql.read.source import Source
lazy from basketql.read.readers.frames import open_python_data
lazy from basketql.read.readers.json_files import open_json
lazy from basketql.read.readers.parquet import open_parquet
lazy from basketql.read.readers.spark import SparkSource
lazy from basketql.read.readers.warehouse import open_warehouse
lazy from basketql.read.text.files import TextFile
lazy from basketql.read.text.source import open_text
lazy from basketql.read.text.workbook import sheet_as_text

_FILE_OPTIONS = (*TEXT_OPTIONS, "sheet", "header")


def open_source(stack: ExitStack, engine: Engine, location: object, options: SourceOptions) -> Source:
    """`stack` lets go of the source."""
    if not isinstance(engine, DuckDBEngine):
        return SparkSource(engine, location, options)  # type: ignore[arg-type]
    if is_from_spark(location):
        raise InputError("Only `mine` reads from Spark.")
    if hasattr(location, "render_as_string"):
        location = location.render_as_string(hide_password=False)
    if isinstance(location, duckdb.DuckDBPyConnection):
        options.refuse(_FILE_OPTIONS, "The source is a database")
        return stack.enter_context(open_duckdb(engine, location, options))
    if not isinstance(location, str | os.PathLike):
        options.refuse(("table", *_FILE_OPTIONS), f"The source is a {type(location).__name__}")
        return open_python_data(engine, location, options)
    name = os.fspath(location)
    if name.startswith("duckdb:///"):
        name = name.removeprefix("duckdb:///")
    if looks_like_url(name):
        return _open_url(stack, engine, name, options)
    files = find_files(engine, name)
    name = "standard input" if name == "-" else name
    kinds = {kind_of(file, options): file for file in files}
    if len(kinds) > 1 or (len(files) > 1 and kinds.keys() & {"DuckDB", "SQLite"}):
        raise InputError(f"{name} matches files that cannot be read as one: {files[0]} and {max(kinds.values())}.")
    [kind] = kinds
    if kind == "SQLite":
        return _open_url(stack, engine, files[0], options)
    if kind == "DuckDB":
        options.refuse(_FILE_OPTIONS, f"{name} is a database")
        return stack.enter_context(open_duckdb(engine, files[0], options))
    options.refuse(["table"], f"{name} is a data file, and has no tables")
    return _open_files(engine, kind, files, options, name)


def _open_url(stack: ExitStack, engine: DuckDBEngine, url: str | Path, options: SourceOptions) -> Source:
    options.refuse(_FILE_OPTIONS, "The source is a database")
    return stack.enter_context(open_warehouse(engine, url, options))


def _open_files(engine: DuckDBEngine, kind: str, files: Sequence[Path], options: SourceOptions, name: str) -> Source:
    names = {file: name if len(files) == 1 else str(file) for file in files}
    if kind in ("Parquet", "JSON"):
        options.refuse(_FILE_OPTIONS, f"{name} is {kind}")
    if kind == "Parquet":
        return open_parquet(engine, files, options, name)
    names = {unpacked(engine, file, name): name for file, name in names.items()}
    if kind == "JSON":
        return open_json(engine, names, options, name)
    if kind == "text":
        options.refuse(["sheet"], f"{name} is not a workbook")
        return open_text(engine, [TextFile(*file, options.text_encoding) for file in names.items()], options, name)
    options.refuse(TEXT_OPTIONS, f"{name} is a workbook")
    sheets = [sheet_as_text(engine, *file, options) for file in names.items()]
    return open_text(engine, sheets, options, sheets[0].name if len(sheets) == 1 else name)


def is_text_file(location: object) -> bool:
    name = str(location).lower().removesuffix(".gz") if isinstance(location, str | os.PathLike) else ""
    return name.endswith(SUFFIXES["text"])
