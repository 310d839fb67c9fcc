"""Picks the kind of target from its name, and refuses a bad one before any work is done."""

import errno
import os
import re
from pathlib import Path

from basketql.common.errors import InputError
from basketql.common.files import DATABASE_SUFFIXES, SQLITE_SUFFIXES, FilePath
from basketql.db.databases import looks_like_url
from basketql.db.storage import filesystem, is_in_storage
from basketql.publishing.target import ResultsFile, Target
lazy from basketql.db.urls import parse_url, sqlite_address
lazy from basketql.publishing.parquet import ParquetFolder
lazy from basketql.publishing.postgres import Postgres
lazy from basketql.publishing.spark import SparkDatabase
lazy from basketql.publishing.sql_database import SqlDatabase

_KINDS = "A target is a database URL, a folder for Parquet files, a DuckDB or SQLite file, or spark:DATABASE."
_NAME_OF_A_FILE = r"(?i)\.(db3|[ct]sv|txt|jsonl?|xlsx?|ods|html?|sql|gz|zip|parquet|pq|mdb|accdb|hyper|toml)$"


def find_target(target: FilePath, schema: str, wait: float, has_spark: bool) -> Target:
    if not isinstance(target, str | os.PathLike) or not (name := os.fspath(target)).strip():
        raise InputError(_KINDS)
    if name.startswith("spark:"):
        if not has_spark or not re.fullmatch(r"spark:\w+(\.\w+)?", name):
            raise InputError("A Spark database is named like spark:analytics, and needs --spark.")
        return SparkDatabase(name.removeprefix("spark:"), name, schema, wait)
    if is_in_storage(name):
        filesystem(name)
        if name.lower().endswith((*DATABASE_SUFFIXES, *SQLITE_SUFFIXES)) or re.search(_NAME_OF_A_FILE, name):
            raise InputError(f"Cannot publish to {name}. In object storage, name a folder for Parquet files.")
        return ParquetFolder(name, name, schema, wait)
    if not looks_like_url(name):
        return _local_target(name, schema, wait)
    address = parse_url(name)
    match address.url.get_backend_name():
        case "postgresql":
            return Postgres(address, schema, wait)
        case "sqlite" | "duckdb" as kind:
            file = address.url.database or ":memory:"
            if file == ":memory:" or address.url.query or looks_like_url(file):
                raise InputError(f"Cannot publish to {address}. Name only a file, like {kind}:///dashboards.{kind}.")
            return _local_target(file, schema, wait, kind)
    address.check_driver()
    return SqlDatabase(address, schema, wait)


def _local_target(name: str, schema: str, wait: float, kind: str | None = None) -> Target:
    path = Path(name).expanduser().absolute()
    if not kind and name.lower().endswith(DATABASE_SUFFIXES):
        kind = "duckdb"
    if not kind and name.lower().endswith(SQLITE_SUFFIXES) and not os.path.isdir(path):
        kind = "sqlite"
    if not kind and re.search(_NAME_OF_A_FILE, name) and not os.path.isdir(path):
        raise InputError(f"Cannot publish to {name}. {_KINDS} For one file of rules, use `basketql rules --output`.")
    nearest = next(place for place in (path, *path.parents) if os.path.exists(place))
    if not kind and not nearest.is_dir():
        raise InputError(f"Parquet files are published to a folder, and {nearest} is a file.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot publish to {name}: {nearest} is read-only ({os.strerror(errno.EACCES)}).")
    if not kind:
        return ParquetFolder(name, name, schema, wait)
    if not path.parent.is_dir():
        raise InputError(f"The folder of {name} does not exist.")
    if kind == "sqlite":
        return SqlDatabase(sqlite_address(os.path.expanduser(name)), schema, wait)
    return ResultsFile(name, name, schema, wait)
