"""Picks the reader for a source."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import duckdb

from basketql.engines.databases import DATABASE_SUFFIXES, looks_like_url
from basketql.engines.duckdb_engine import Engine
from basketql.engines.spark_session import is_from_spark
from basketql.errors import InputError, did_you_mean
from basketql.sources.database import open_duckdb
from basketql.sources.options import TEXT_OPTIONS, SourceOptions
from basketql.sources.source import Source

_SUFFIXES = {
    "Parquet": (".parquet", ".pq", ".parq"),
    "JSON": (".jsonl", ".ndjson", ".json"),
    "a workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "text": (".csv", ".tsv", ".tab", ".txt", ".psv", ".dat", ".data", ".basket"),
    "DuckDB": DATABASE_SUFFIXES,
    "SQLite": (".sqlite", ".sqlite3"),
}
# A stream has no name, so its first bytes give it one.
_STREAM_SUFFIXES = {
    b"PAR1": ".parquet",
    b"PK\x03\x04": ".xlsx",
    b"\x1f\x8b": ".csv.gz",
    b'{"': ".jsonl",
    b'["': ".jsonl",
}
_FILE_OPTIONS = (*TEXT_OPTIONS, "sheet", "header")


def open_source(stack: ExitStack, engine: Engine, location: object, options: SourceOptions) -> Source:
    """`stack` lets go of the source."""
    if engine.words.is_spark:
        from basketql.sources.spark import SparkSource

        return SparkSource(engine, location, options)  # type: ignore[arg-type]
    if is_from_spark(location):
        raise InputError("Only `mine` reads from Spark.")
    if hasattr(location, "render_as_string"):
        location = location.render_as_string(hide_password=False)
    if isinstance(location, duckdb.DuckDBPyConnection):
        options.refuse(_FILE_OPTIONS, "The source is a database")
        return stack.enter_context(open_duckdb(engine, location, options))
    if not isinstance(location, str | os.PathLike):
        from basketql.sources.frames import open_python_data

        options.refuse(("table", *_FILE_OPTIONS), f"The source is a {type(location).__name__}")
        return open_python_data(engine, location, options)
    name = os.fspath(location)
    if name.startswith("duckdb:///"):
        name = name.removeprefix("duckdb:///")
    if looks_like_url(name):
        return _open_url(stack, engine, name, options)
    files = _find_files(engine, name)
    name = "standard input" if name == "-" else name
    kinds = {_kind(file, options): file for file in files}
    if len(kinds) > 1 or (len(files) > 1 and kinds.keys() & {"DuckDB", "SQLite"}):
        raise InputError(f"{name} matches files that cannot be read as one: {files[0]} and {max(kinds.values())}.")
    [kind] = kinds
    if kind == "SQLite":
        return _open_url(stack, engine, f"sqlite:///{files[0]}", options)
    if kind == "DuckDB":
        options.refuse(_FILE_OPTIONS, f"{name} is a database")
        return stack.enter_context(open_duckdb(engine, files[0], options))
    options.refuse(["table"], f"{name} is a data file, and has no tables")
    return _open_files(engine, kind, files, options, name)


def _open_url(stack: ExitStack, engine: Engine, url: str, options: SourceOptions) -> Source:
    from basketql.sources.warehouse import open_warehouse

    options.refuse(_FILE_OPTIONS, "The source is a database")
    return stack.enter_context(open_warehouse(engine, url, options))


def _open_files(engine: Engine, kind: str, files: Sequence[Path], options: SourceOptions, name: str) -> Source:
    if kind in ("Parquet", "JSON"):
        from basketql.sources.files import open_json, open_parquet

        options.refuse(_FILE_OPTIONS, f"{name} is {kind}")
        return (open_parquet if kind == "Parquet" else open_json)(engine, files, options, name)
    from basketql.sources.text import open_text
    from basketql.sources.text_files import TextFile

    names = {file: name if len(files) == 1 else str(file) for file in files}
    if kind == "text":
        options.refuse(["sheet"], f"{name} is not a workbook")
        return open_text(engine, [TextFile(*file, options.text_encoding) for file in names.items()], options, name)
    from basketql.sources.workbook import sheet_as_text

    options.refuse(TEXT_OPTIONS, f"{name} is a workbook")
    sheets = [sheet_as_text(engine, *file, options) for file in names.items()]
    return open_text(engine, sheets, options, sheets[0].name if len(sheets) == 1 else name)


def is_text_file(location: object) -> bool:
    return isinstance(location, str | os.PathLike) and str(location).lower().removesuffix(".gz").endswith(
        _SUFFIXES["text"]
    )


def _kind(file: Path, options: SourceOptions) -> str:
    # By name alone: opening and closing a DuckDB file would drop the lock that this process may have on it.
    name = file.name.lower().removesuffix(".gz")
    if kind := next((kind for kind, suffixes in _SUFFIXES.items() if name.endswith(suffixes)), None):
        return kind
    if options.table or (options.query and not re.search(r"\bsource\b", options.query, re.IGNORECASE)):
        return "DuckDB"
    if name.endswith((".zip", ".zst", ".bz2", ".xz", ".7z", ".tar", ".arrow", ".feather", ".pkl", ".pdf", ".xml")):
        raise InputError(
            f"{file} is not a kind of source that basketql reads: text (also with .gz), Parquet, JSON Lines, "
            "a workbook, or a DuckDB or SQLite file."
        )
    return "text"


def _find_files(engine: Engine, name: str) -> list[Path]:
    path = Path(name).expanduser()
    if os.path.isdir(path) and name != "-":
        raise InputError(f"{name} is a folder. To read its files, quote a pattern such as '{path / '*.parquet'}'.")
    if name == "-" or (os.path.exists(path) and (name == "/dev/stdin" or not stat.S_ISREG(path.stat().st_mode))):
        return [_keep_stream(engine, name)]
    if os.path.exists(path):
        return [path]
    from glob import glob

    # Excel keeps a lock file called ~$name.xlsx beside a workbook that is open.
    matches = (Path(match) for match in glob(str(path), recursive=True) if os.path.isfile(match))
    if files := sorted(file for file in matches if not file.name.startswith("~$")):
        return files
    neighbours = [Path(match).name for match in glob(str(path.parent / "*"))]
    raise InputError(f"There is no file {name}.{did_you_mean(path.name, neighbours)}")


def _keep_stream(engine: Engine, name: str) -> Path:
    """A pipe can be read only once, and the readers look at its first rows before they read them all."""
    if name == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("The source - is standard input, and nothing is piped into it.")
    with ExitStack() as stack:
        stream = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))
        start = stream.read(4)
        suffix = next((suffix for magic, suffix in _STREAM_SUFFIXES.items() if start.startswith(magic)), ".csv")
        with engine.scratch_file(suffix) as path, path.open("wb") as file:
            file.write(start)
            shutil.copyfileobj(stream, file)
    return path
