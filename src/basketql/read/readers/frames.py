"""Rows from Python: pandas, Polars and Arrow data, or a list of baskets."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import duckdb

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.options.source import SourceOptions
from basketql.read.readers.relation import Relation, data_relation, source_errors
from basketql.read.readers.spool import chunks_of, spool


def open_python_data(engine: DuckDBEngine, data: Any, options: SourceOptions) -> Relation:
    if _is_a(data, "pandas", "Series"):
        data = data.to_frame("items" if data.name is None else data.name)
    if _is_a(data, "polars", "LazyFrame"):
        try:
            data = data.collect()
        except (OSError, sys.modules["polars"].exceptions.PolarsError) as error:
            raise InputError(f"Cannot read the LazyFrame: {str(error).splitlines()[0]}") from error
    if _is_a(data, "pandas", "DataFrame"):
        source = _open_frame(engine, _plain_frame(data), options)
        source.named_index = [
            str(name) for name in data.index.names if name is not None and str(name) in source.columns
        ]
        return source
    if isinstance(data, duckdb.DuckDBPyRelation):
        return _open_frame(engine, _RelationStream(data), options, "relation")
    if hasattr(data, "__arrow_c_stream__"):
        return _open_frame(engine, data, options)
    if isinstance(data, bytes | Mapping) or hasattr(data, "read") or not isinstance(data, Iterable):
        raise InputError(
            "A source is a path, a URL, a DuckDB connection or relation, a SQLAlchemy engine or connection, "
            f"a pandas, Polars, Arrow, Delta or Iceberg table, or a list of baskets, not a {type(data).__name__}."
        )
    cells = spool(engine, chunks_of(_baskets(data)))
    if options.layout == "lines":
        with source_errors("the list"):
            if engine.count(cells, "len(cells) <> 2", most=1):
                raise InputError("With layout='lines', each entry of the list is a basket id and an item.")
        return data_relation(engine, options, "the list", f"(SELECT cells[1] AS basket, cells[2] AS item FROM {cells})")
    if options.layout not in (None, "baskets"):
        raise InputError(f"A list has no column names. Make it a data frame for layout={options.layout!r}.")
    source = data_relation(engine, options, "the list", f"(SELECT cells AS items FROM {cells})")
    source.default_layout = "baskets"
    return source


class _RelationStream:
    """A relation belongs to its own database, which ours can read only as a stream."""

    def __init__(self, relation: duckdb.DuckDBPyRelation) -> None:
        self.__arrow_c_stream__ = relation.__arrow_c_stream__


def _is_a(data: object, library: str, kind: str) -> bool:
    return library in sys.modules and isinstance(data, getattr(sys.modules[library], kind))


def _plain_frame(frame: Any) -> Any:
    """A named index is a column, as after a pivot. DuckDB reads neither it nor sparse columns."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        # Without a copy, which joins its blocks, pandas warns about a frame that was built a column at a time.
        frame = frame.copy().reset_index()
    sparse = {name for name, kind in frame.dtypes.items() if str(kind).startswith("Sparse")}
    if sparse:
        frame = frame.apply(lambda column: column.sparse.to_dense() if column.name in sparse else column)
    # Nor does it read the ranges that pandas.cut makes.
    ranges = [name for name, kind in frame.dtypes.items() if "interval" in repr(kind)]
    return (frame.astype(dict.fromkeys(ranges, "string")) if ranges else frame).rename(columns=str)


def _open_frame(engine: DuckDBEngine, frame: Any, options: SourceOptions, kind: str = "") -> Relation:
    description = f"the {kind or type(frame).__name__}"
    with source_errors(description):
        # A column of Python objects gets the type that all its values have, and not that of a sample.
        engine.configure({"pandas_analyze_sample": 2**62})
        engine.session.connection.register("frame", frame)
        # A stream can be read only once.
        rows = "frame" if hasattr(frame, "shape") else str(engine.copy("frame", "frame"))
    return data_relation(engine, options, description, rows)


def _baskets(baskets: Iterable[Any]) -> Iterator[list[object]]:
    for number, basket in enumerate(baskets, start=1):
        if isinstance(basket, str | bytes | Mapping) or not isinstance(basket, Iterable):
            raise InputError(f"Entry {number} of the list is a {type(basket).__name__}, not a list of items.")
        yield [item if type(item) is str else _as_item(item) for item in basket]


def _as_item(value: Any) -> str | None:
    # Padding from a frame is None, NaN or NA, and makes its whole numbers floats.
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        return None
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
