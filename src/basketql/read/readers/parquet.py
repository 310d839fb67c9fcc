"""Rows from Parquet files."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import file_list, full_name
from basketql.db.templates import relation
from basketql.options.source import SourceOptions
from basketql.read.readers.relation import Relation, data_relation, source_errors
from basketql.read.schemas import FileSchemas

_KEY_AND_VALUE = r"(?<![^/\\])([^/\\=?]+)=([^/\\=?]*)(?=[/\\])"


def open_parquet(
    engine: DuckDBEngine, files: Sequence[Path | str], options: SourceOptions, description: str
) -> Relation:
    """A file that is no Path is in object storage."""
    keys = folder_keys(list(map(full_name, files)))
    own: list[str] = []
    if keys:
        with source_errors(description):
            own = [
                name.casefold()
                for name in engine.columns(relation("read/readers/parquet", files=file_list(files), added=[]))
            ]
    # Left to itself, DuckDB lets a folder's name overwrite the file's own column.
    added = [key for key in keys if key.casefold() not in own]
    rows = relation("read/readers/parquet", files=file_list(files), added=added, adds_all=added == keys)
    source = data_relation(engine, options, description, rows)
    source.file_schemas = parquet_schemas(engine, files, description)
    source.can_skip_rows = True
    return source


def folder_keys(paths: Sequence[str]) -> list[str]:
    """The keys of the key=value folders, if every file lies in the same ones."""
    first, *others = (list(dict(re.findall(_KEY_AND_VALUE, path))) for path in paths)
    return first if all(set(keys) == set(first) for keys in others) else []


def folder_values(path: str, keys: Sequence[str]) -> tuple[tuple[str, str | None], ...]:
    """Hive escapes the values, and has a word for a missing one."""
    values = dict(re.findall(_KEY_AND_VALUE, path))
    return tuple((key, None if values[key] == "__HIVE_DEFAULT_PARTITION__" else unquote(values[key])) for key in keys)


def parquet_schemas(engine: DuckDBEngine, files: Sequence[Path | str], description: str) -> FileSchemas:
    if len(files) < 2:
        return FileSchemas({})
    with source_errors(description):
        schemas = engine.rows("read/readers/parquet_schemas", files=file_list(files))
    return FileSchemas({file: dict(columns) for file, columns in schemas})
