"""Rows from JSON Lines, or from a JSON array that may be inside an object."""

import json
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import file_list, identifier
from basketql.db.templates import relation
from basketql.options.source import SourceOptions
from basketql.read.column_names import find_column, usual_column
from basketql.read.readers.relation import Relation, data_relation, source_errors
from basketql.read.schemas import FileSchemas
from basketql.read.text.files import TextFile

# Any other value is read as text, so that nothing is taken for a date, or keeps its quotes in a column of mixed types.
_TYPES = ("UBIGINT", "BIGINT", "HUGEINT", "DOUBLE", "BOOLEAN")
# An object with more keys is a lookup table, and stays JSON.
_MOST_FIELDS = 200
_LARGEST_OBJECT = 2**32 - 1


def open_json(engine: DuckDBEngine, names: Mapping[Path, str], options: SourceOptions, description: str) -> Relation:
    """Every line is looked at for its keys. DuckDB's own sample would miss a key that first appears further down."""
    files = {_without_mark(engine, path): name for path, name in names.items()}
    with (first := next(iter(files))).open("rb") as file:
        start = file.read(2**20)
    is_lines = first.suffix.lower() != ".json" and not re.match(rb"\s*\[\s*\{", start)
    # A whole file may be one object, which DuckDB must then hold at once.
    is_one_object = not is_lines and re.match(rb"\s*\{(?![^\n]*}\s*\n\s*\{)", start)
    largest = max(file.stat().st_size for file in files) if is_one_object else 0
    values = {
        "files": file_list(list(files)),
        "form": "newline_delimited" if is_lines else "auto",
        "most_bytes": min(max(largest + 1024, 2**24), _LARGEST_OBJECT),
    }
    try:
        with source_errors(description):
            (_, described, count, long_keys), *of_files = engine.rows(
                "read/readers/json_structure", **values, by_file=len(files) > 1
            )
    except InputError:
        for path, name in files.items() if is_lines else ():
            _check_json_lines(TextFile(path, name))
        raise
    structure = json.loads(described or "null")
    if not structure or not isinstance(structure, dict | list):
        raise InputError(f"{description} must have an object on every line, or an array of items on every line.")
    keys = structure if isinstance(structure, dict) else {"items": structure}
    long_keys = [json.loads(f'"{key}"') for key in long_keys or ()]
    columns = {key: _type_of(key, value, long_keys) for key, value in keys.items()}
    rows = relation("read/readers/json", **values, columns=columns, are_objects=keys is structure)
    if count == len(files) and keys is structure and (inner := _wrapped_array(keys, options)):
        rows = f"(SELECT unnest(record) FROM (SELECT unnest({identifier(inner)}) AS record FROM {rows}))"
    source = data_relation(engine, options, description, rows)
    known = {str(path.absolute()): name for path, name in files.items()}
    source.file_schemas = FileSchemas(
        {str(known.get(file, file)): dict.fromkeys(_keys_in(json.loads(own)), "JSON") for file, own, *_ in of_files}
    )
    return source


def _without_mark(engine: DuckDBEngine, path: Path) -> Path:
    """DuckDB takes no byte order mark before JSON."""
    with path.open("rb") as file:
        if file.read(3) != b"\xef\xbb\xbf":
            return path
        with engine.scratch_file(path.suffix) as plain, plain.open("wb") as copy:
            shutil.copyfileobj(file, copy)
    return plain


def _wrapped_array(keys: Mapping[str, Any], options: SourceOptions) -> str | None:
    """The key of the records in an answer like {"orders": [...], "page": 1}, unless that object is one basket."""
    arrays = [key for key, value in keys.items() if isinstance(value, list) and isinstance(value[0], dict)]
    is_named = any(find_column(keys, name.split(".")[0]) for name in options.named_columns)
    is_basket = not options.basket and usual_column([key for key in keys if key not in arrays], "basket")
    return arrays[0] if len(arrays) == 1 and not (is_named or is_basket or options.query) else None


def _keys_in(structure: object) -> Iterator[str]:
    for key, value in structure.items() if isinstance(structure, dict) else ():
        yield from (key, *_keys_in(value))
    for value in structure if isinstance(structure, list) else ():
        yield from _keys_in(value)


def _type_of(key: str, structure: object, long_keys: Collection[str]) -> str:
    """`long_keys` have whole numbers that a DOUBLE would round. Those in an array have the empty key."""
    if isinstance(structure, list):
        return f"{_type_of('', structure[0], long_keys)}[]"
    if isinstance(structure, dict):
        if not 0 < len({name.casefold() for name in structure if name}) == len(structure) <= _MOST_FIELDS:
            return "JSON"
        fields = (f"{identifier(name)} {_type_of(name, value, long_keys)}" for name, value in structure.items())
        return f"STRUCT({', '.join(fields)})"
    return str(structure) if structure in _TYPES and not (structure == "DOUBLE" and key in long_keys) else "VARCHAR"


def _check_json_lines(file: TextFile) -> None:
    """DuckDB miscounts the line of a fault."""
    with file.open() as text:
        for number, line in enumerate(text, start=1):
            try:
                json.loads(line.strip() or "null")
            except ValueError as error:
                raise InputError(f"{file.name}, line {number} is not JSON: {str(error).split(': line')[0]}.") from error
