"""Picks the kind of target from its name, and refuses a bad one before any work is done."""

import errno
import os
import re
from pathlib import Path

from basketql.common.errors import InputError
from basketql.common.files import DATABASE_SUFFIXES, FilePath
from basketql.db.databases import looks_like_url
from basketql.publishing.target import ResultsFile, Target
from basketql.store.store import check_folder
lazy from basketql.db.urls import parse_url
lazy from basketql.publishing.parquet import ParquetFolder
lazy from basketql.publishing.postgres import Postgres
lazy from basketql.publishing.spark import SparkDatabase

_KINDS = "A target is a PostgreSQL URL, a folder for Parquet files, a DuckDB file, or spark:DATABASE."
_NAME_OF_A_FILE = r"(?i)\.(sqlite3?|db3|[ct]sv|txt|jsonl?|xlsx?|ods|html?|sql|gz|zip|parquet|pq|mdb|accdb|hyper|toml)$"


def find_target(target: FilePath, schema: str, wait: float, has_spark: bool) -> Target:
    if not isinstance(target, str | os.PathLike) or not (name := os.fspath(target)).strip():
        raise InputError(_KINDS)
    if name.startswith("spark:"):
        if not has_spark or not re.fullmatch(r"spark:\w+(\.\w+)?", name):
            raise InputError("A Spark database is named like spark:analytics, and needs --spark.")
        return SparkDatabase(name.removeprefix("spark:"), name, schema, wait)
    if looks_like_url(name):
        address = parse_url(name)
        if address.url.get_backend_name() != "postgresql":
            raise InputError(f"Cannot publish to {address}. {_KINDS}")
        return Postgres(address, schema, wait)
    path = Path(name).expanduser().absolute()
    is_results_file = name.lower().endswith(DATABASE_SUFFIXES)
    if re.search(_NAME_OF_A_FILE, name) and not os.path.isdir(path):
        raise InputError(f"Cannot publish to {name}. {_KINDS} For one file of rules, use `basketql rules --output`.")
    nearest = next(place for place in (path, *path.parents) if os.path.exists(place))
    if not is_results_file and not nearest.is_dir():
        raise InputError(f"Parquet files are published to a folder, and {nearest} is a file.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot publish to {name}: {nearest} is read-only ({os.strerror(errno.EACCES)}).")
    if is_results_file:
        check_folder(name)
        return ResultsFile(name, name, schema, wait)
    return ParquetFolder(name, name, schema, wait)
