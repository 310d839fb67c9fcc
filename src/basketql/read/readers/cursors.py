"""Brings the rows of a driver's cursor into the engine: as Arrow where the driver has that, or else one by one."""

import math
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import groupby
from typing import Any

lazy import pyarrow
lazy import pyarrow.parquet

from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import file_list
from basketql.db.templates import relation
from basketql.read.readers.spool import Chunk, spool

# As Snowflake, ADBC and SQL Server's mssql-python call it.
_ARROW_METHODS = ("fetch_arrow_batches", "fetch_record_batch", "arrow_reader")
# A column whose values have any other mix of Python types is text.
_TYPES = {("int",): "BIGINT", ("float",): "DOUBLE", ("float", "int"): "DOUBLE", ("bool",): "BOOLEAN", ("date",): "DATE"}
# Whole numbers from here on do not fit.
_TOO_LARGE = {"BIGINT": 2**63, "DOUBLE": 2**53}


def arrow_method(cursor: Any) -> str | None:
    return next((name for name in _ARROW_METHODS if hasattr(cursor, name) and find_spec("pyarrow")), None)


def from_arrow(engine: DuckDBEngine, batches: Iterable[Any], aliases: Sequence[str]) -> str:
    """Snowflake gives each batch the narrowest types that hold it, so each schema gets a file."""
    files = []
    for schema, alike in groupby((batch.rename_columns(list(aliases)) for batch in batches), lambda x: x.schema):
        with engine.scratch_file(".parquet") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
            for batch in alike:
                writer.write(batch)
        files.append(file)
    if not files:
        return from_rows(engine, [], aliases)
    return f"FROM {relation('read/readers/parquet', files=file_list(files), added=[])}"


def from_rows(engine: DuckDBEngine, chunks: Iterable[Chunk], aliases: Sequence[str]) -> str:
    kinds: list[set[type]] = [set() for _ in aliases]
    largest = [0] * len(aliases)

    def watched() -> Iterator[Chunk]:
        for rows in chunks:
            chunk = list(map(tuple, rows))
            for place, column in enumerate(zip(*chunk, strict=True)):
                kinds[place].update(map(type, column))
                if int in kinds[place] and kinds[place] <= {int, float, type(None)}:
                    largest[place] = max(largest[place], *map(abs, filter(None, column)), 0)
            yield chunk

    cells = spool(engine, watched())
    names = [tuple(sorted(kind.__name__ for kind in seen - {type(None)})) for seen in kinds]
    types = [_TYPES.get(name, "VARCHAR") for name in names]
    types = [
        kind if most < _TOO_LARGE.get(kind, math.inf) else "VARCHAR" for kind, most in zip(types, largest, strict=True)
    ]
    columns = (f"cells[{n}]::{kind} AS {alias}" for n, (alias, kind) in enumerate(zip(aliases, types, strict=True), 1))
    return f"SELECT {', '.join(columns)} FROM {cells}"
