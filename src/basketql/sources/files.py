"""Rows from Parquet and JSON Lines files."""

import json
from collections.abc import Sequence
from pathlib import Path

from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError
from basketql.quoting import file_list
from basketql.sources.options import SourceOptions
from basketql.sources.relation import Relation, data_relation, reading
from basketql.sources.text_files import TextFile
from basketql.templates import render

# Any other value is read as text, so that nothing is taken for a date, or keeps its quotes in a column of mixed types.
_JSON_TYPES = {"UBIGINT": "UBIGINT", "BIGINT": "BIGINT", "HUGEINT": "HUGEINT", "DOUBLE": "DOUBLE", "BOOLEAN": "BOOLEAN"}


def open_parquet(engine: Engine, files: Sequence[Path], options: SourceOptions, description: str) -> Relation:
    # By name, a column gets a type that holds every file's values. Otherwise it would get the first file's.
    return data_relation(engine, options, description, f"read_parquet({file_list(files)}, union_by_name = true)")


def open_json(engine: Engine, files: Sequence[Path], options: SourceOptions, description: str) -> Relation:
    """Every line is looked at for its keys. DuckDB's own sample would miss a key that first appears further down."""
    form = "auto" if ".json" in map(str.lower, files[0].suffixes) else "newline_delimited"
    try:
        with reading(description):
            (described,) = engine.row("sources/json_structure", files=file_list(files), form=form)
    except InputError:
        for file in files if form != "auto" else ():
            _check_json_lines(TextFile(file, description if len(files) == 1 else str(file)))
        raise
    structure = json.loads(described or "null")
    if not structure or not isinstance(structure, dict | list):
        raise InputError(f"{description} must have an object on every line, or an array of items on every line.")
    keys = structure if isinstance(structure, dict) else {"items": structure}
    columns = {key: _json_type(value) for key, value in keys.items()}
    rows = render("sources/json", files=file_list(files), form=form, columns=columns, are_objects=keys is structure)
    return data_relation(engine, options, description, f"(\n{rows}\n)")


def _check_json_lines(file: TextFile) -> None:
    """DuckDB miscounts the line of a fault."""
    with file.open() as text:
        for number, line in enumerate(text, start=1):
            try:
                json.loads(line.strip() or "null")
            except ValueError as error:
                raise InputError(f"{file.name}, line {number} is not JSON: {str(error).split(': line')[0]}.") from error


def _json_type(structure: object) -> str:
    if isinstance(structure, list):
        return f"{_json_type(structure[0])}[]"
    return "JSON" if isinstance(structure, dict) else _JSON_TYPES.get(str(structure), "VARCHAR")
