"""Picks the reader for a source."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from glob import has_magic
from pathlib import Path
from typing import Any

import duckdb

from basketql.common.errors import InputError
from basketql.db.databases import connection_of, looks_like_url
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.db.spark_session import is_from_spark
from basketql.db.storage import is_in_storage
from basketql.options.source import TEXT_OPTIONS, SourceOptions
from basketql.read.readers.database import open_duckdb
from basketql.read.readers.files import SUFFIXES, find_files, kind_of, unpacked
from basketql.read.readers.unsupported import DELTA, ICEBERG, kind_of_table, table_folder_error
from basketql.read.source import Source
lazy from basketql.read.readers.connections import open_warehouse
lazy from basketql.read.readers.frames import open_python_data
lazy from basketql.read.readers.json_files import open_json
lazy from basketql.read.readers.lakehouse import is_table_object, open_delta, open_iceberg, open_table_object
lazy from basketql.read.readers.parquet import folder_keys, folder_values, open_parquet
lazy from basketql.read.readers.spark import SparkSource
lazy from basketql.read.readers.stored_files import StoredFiles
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
    location = connection_of(location) or location
    if isinstance(location, duckdb.DuckDBPyConnection):
        options.refuse(_FILE_OPTIONS, "The source is a database")
        return stack.enter_context(open_duckdb(engine, location, options))
    if is_from_sqlalchemy(location):
        return _open_url(stack, engine, location, options)
    if not isinstance(location, str | os.PathLike):
        options.refuse(("table", *_FILE_OPTIONS), f"The source is a {type(location).__name__}")
        return (open_table_object if is_table_object(location) else open_python_data)(engine, location, options)
    name = os.fspath(location).removeprefix("duckdb:///")
    if is_in_storage(name):
        return _open_stored(stack, engine, name, options)
    if looks_like_url(name):
        return _open_url(stack, engine, name, options)
    path = Path(name).expanduser().absolute()
    is_folder = name != "-" and os.path.isdir(path)
    if table := _open_table(
        engine,
        kind_of_table(path) if is_folder else None,
        str(path),
        options,
        name,
        lambda x: list(map(str, path.glob(x))),
    ):
        return table
    files = find_files(engine, name)
    name = "standard input" if name == "-" else name
    names = {file: name if len(files) == 1 and not is_folder else str(file) for file in files}
    return _open_files(stack, engine, names, options, name, is_folder)


def is_from_sqlalchemy(location: object) -> bool:
    sqlalchemy = sys.modules.get("sqlalchemy")
    return bool(sqlalchemy and isinstance(location, sqlalchemy.Engine | sqlalchemy.Connection))


def _open_url(stack: ExitStack, engine: DuckDBEngine, location: Any, options: SourceOptions) -> Source:
    options.refuse(_FILE_OPTIONS, "The source is a database")
    return stack.enter_context(open_warehouse(engine, location, options))


def _open_table(
    engine: DuckDBEngine,
    kind: str | None,
    place: str,
    options: SourceOptions,
    name: str,
    glob: Callable[[str], list[str]],
) -> Source | None:
    """None where the place is no lakehouse table."""
    if not (kind := ICEBERG if place.endswith(".metadata.json") else kind):
        return None
    options.refuse(("table", *_FILE_OPTIONS), f"{name} is {kind} table")
    if kind not in (DELTA, ICEBERG):
        raise table_folder_error(name, kind)
    return (
        open_delta(engine, place, options, name) if kind == DELTA else open_iceberg(engine, place, options, name, glob)
    )


def _open_stored(stack: ExitStack, engine: DuckDBEngine, name: str, options: SourceOptions) -> Source:
    stored = StoredFiles(engine, name)
    kind = None if has_magic(name) else stored.kind_of_table(stored.url)
    if table := _open_table(engine, kind, stored.url, options, name, lambda x: stored.glob(f"{stored.url}/{x}")):
        return table
    urls, is_folder = stored.find()
    if _one_kind(list(map(Path, urls)), options, name) != "Parquet":
        return _open_files(stack, engine, stored.download(urls), options, name, is_folder)
    options.refuse(("table", *_FILE_OPTIONS), f"{name} is Parquet")
    stored.let_duckdb_read()
    return open_parquet(engine, urls, options, name)


def _one_kind(files: Sequence[Path], options: SourceOptions, name: str) -> str:
    kinds = {kind_of(file, options): file for file in files}
    if len(kinds) > 1 or (len(files) > 1 and kinds.keys() & {"DuckDB", "SQLite"}):
        raise InputError(f"{name} matches files that cannot be read as one: {files[0]} and {max(kinds.values())}.")
    [kind] = kinds
    return kind


def _open_files(
    stack: ExitStack,
    engine: DuckDBEngine,
    names: Mapping[Path, str],
    options: SourceOptions,
    name: str,
    is_folder: bool,
) -> Source:
    """`names` has what each file is called in messages."""
    files = list(names)
    kind = _one_kind(files, options, name)
    if kind == "SQLite":
        return _open_url(stack, engine, files[0], options)
    if kind == "DuckDB":
        options.refuse(_FILE_OPTIONS, f"{name} is a database")
        return stack.enter_context(open_duckdb(engine, files[0], options))
    options.refuse(["table"], f"{name} is a data file, and has no tables")
    if kind in ("Parquet", "JSON"):
        options.refuse(_FILE_OPTIONS, f"{name} is {kind}")
    if kind == "Parquet":
        return open_parquet(engine, files, options, name)
    names = {unpacked(engine, file, name): name for file, name in names.items()}
    if kind == "JSON":
        return open_json(engine, names, options, name)
    if kind == "text":
        options.refuse(["sheet"], f"{name} is not a workbook")
        # In the other layouts, a column more would be an item more.
        keys = folder_keys(list(names.values())) if is_folder and options.layout in (None, "lines") else []
        texts = [TextFile(*file, options.text_encoding, keys=folder_values(file[1], keys)) for file in names.items()]
        return open_text(engine, texts, options, name)
    options.refuse(TEXT_OPTIONS, f"{name} is a workbook")
    sheets = [sheet_as_text(engine, *file, options) for file in names.items()]
    return open_text(engine, sheets, options, sheets[0].name if len(sheets) == 1 else name)


def is_text_file(location: object) -> bool:
    name = str(location).lower().removesuffix(".gz") if isinstance(location, str | os.PathLike) else ""
    return name.endswith(SUFFIXES["text"])
