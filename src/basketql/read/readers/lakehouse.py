"""Rows from a Delta or Iceberg table, read by its makers' library, which knows the rows that are current."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

lazy import deltalake
lazy import pyarrow
lazy from pyiceberg import expressions
lazy from pyiceberg.table import StaticTable

from basketql.common.errors import InputError, UnavailableError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.db.quoting import fragment, identifier
from basketql.db.storage import is_in_storage, require, storage_errors
from basketql.options.source import Pick, SourceOptions
from basketql.read.column_names import mentions
from basketql.read.readers.relation import Relation, name_source, source_errors
from basketql.read.source import Narrowed

_FIRST_ROWS = "first_rows"


class _Table(ABC):
    def __init__(self, table: Any) -> None:
        self.table = table

    @abstractmethod
    def scan(self, columns: list[str] | None, time: Any = None, earliest: date | None = None) -> Any:
        """An Arrow reader. With the field `time`, it may leave out rows from before `earliest`."""


class _Delta(_Table):
    def scan(self, columns: list[str] | None, time: Any = None, earliest: date | None = None) -> Any:
        name = time and identifier(time.name)
        predicate = time and f"{name} >= '{earliest}' OR {name} IS NULL"
        return pyarrow.RecordBatchReader.from_stream(self.table.scan(columns, predicate))


class _Iceberg(_Table):
    def scan(self, columns: list[str] | None, time: Any = None, earliest: date | None = None) -> Any:
        rows: Any = expressions.AlwaysTrue()
        if time:
            clock = "" if pyarrow.types.is_date(time.type) else "T00:00:00" + "+00:00" * bool(time.type.tz)
            newer = expressions.GreaterThanOrEqual(time.name, f"{earliest}{clock}")
            rows = expressions.Or(newer, expressions.IsNull(time.name))
        return self.table.scan(rows, tuple(columns or ["*"])).to_arrow_batch_reader()


def is_table_object(data: object) -> bool:
    return any(
        (kind.__module__.partition(".")[0], kind.__name__) in {("deltalake", "DeltaTable"), ("pyiceberg", "Table")}
        for kind in type(data).__mro__
    )


def open_table_object(engine: DuckDBEngine, table: Any, options: SourceOptions) -> Relation:
    if hasattr(table, "table_uri"):
        require("pyarrow", "delta", "A Delta table")
        return _Scanned(engine, options, "the Delta table", _Delta(table))
    return _Scanned(engine, options, "the Iceberg table", _Iceberg(table))


def open_delta(engine: DuckDBEngine, folder: str, options: SourceOptions, name: str) -> Relation:
    for package in ("deltalake", "pyarrow"):
        require(package, "delta", f"The Delta table {name}")
    with storage_errors(f"read {name}"):
        table = deltalake.DeltaTable(folder)
    return _Scanned(engine, options, name, _Delta(table))


def open_iceberg(
    engine: DuckDBEngine, place: str, options: SourceOptions, name: str, glob: Callable[[str], list[str]]
) -> Relation:
    """`place` is a table's folder or one of its metadata files. `glob` finds files in that folder."""
    for package in ("pyiceberg", "pyarrow"):
        require(package, "iceberg", f"The Iceberg table {name}")
    warnings = []
    if not place.endswith(".metadata.json") and not glob("metadata/version-hint.text"):
        place = _newest_metadata(glob("metadata/*.metadata.json"), name)
        warnings.append(
            f"Only its catalog knows which version of {name} is current. The newest was read, "
            f"{place.rpartition('/')[2]}. To be sure, name the metadata file, or pass the catalog's table in Python."
        )
    properties = {"py-io-impl": "pyiceberg.io.fsspec.FsspecFileIO"} if is_in_storage(place) else {}
    with storage_errors(f"read {name}"):
        table = StaticTable.from_metadata(place, properties)
    source = _Scanned(engine, options, name, _Iceberg(table))
    source.warnings += warnings
    return source


def _newest_metadata(files: Sequence[str], name: str) -> str:
    versions = {file: int(found[1]) for file in files if (found := re.search(r"[/\\]v?(\d+)[-.][^/\\]*$", file))}
    highest = max(versions.values(), default=None)
    newest = [file for file, version in versions.items() if version == highest]
    if len(newest) != 1:
        raise InputError(
            f"Only its catalog knows which version of {name} is current. "
            f"Name that file: {' or '.join(newest or files)}."
        )
    return newest[0]


class _Scanned(Relation):
    """Names and SQL are tried on the table's first rows. Then only the columns that they use are scanned."""

    can_skip_rows = True

    def __init__(self, engine: DuckDBEngine, options: SourceOptions, description: str, table: _Table) -> None:
        self.table = table
        with storage_errors(f"read {description}"):
            reader = table.scan(None)
            self.schema = reader.schema
            first = pyarrow.Table.from_batches(list(islice(reader, 1)), self.schema)
        engine.session.connection.register(_FIRST_ROWS, first)
        name_source(engine, _FIRST_ROWS, description)
        if options.query is None:
            super().__init__(engine, options, description, "source")
        else:
            super().__init__(engine, options, f"the query on {description}", fragment(options.query))

    def bring(self, rows: Narrowed, picks: Mapping[str, Pick], aliases: Sequence[str]) -> str:
        sql = " ".join([*(pick.name for pick in picks.values()), self.options.where or ""])
        is_whole = self.options.query is not None or re.search(r"(?i)\*|\bcolumns\b|\bsource\b", sql)
        named = {pick.name for pick in picks.values()}
        used = [name for name in self.schema.names if is_whole or name in named or mentions(sql, name)]
        time = picks["time"].name if rows.earliest and self.options.query is None else None
        with storage_errors(f"read {self.description}"):
            reader = self.table.scan(used, self.schema.field(time) if time in used else None, rows.earliest)
        scanned = self._copy(reader)
        # Columns that are not used stay, empty, for the SQL that was made for all of them.
        name_source(self.engine, f"(FROM {scanned} UNION ALL BY NAME FROM {_FIRST_ROWS} WHERE false)", self.description)
        brought = super().bring(rows, picks, aliases)
        name_source(self.engine, _FIRST_ROWS, self.description)
        self.engine.drop(scanned)
        return brought

    def _copy(self, reader: Any) -> Table:
        failures: list[InputError | UnavailableError] = []

        def batches() -> Iterator[Any]:
            """DuckDB would pass on only the text of a failure, and not whether it may pass."""
            try:
                with storage_errors(f"read {self.description}"):
                    yield from reader
            except (InputError, UnavailableError) as error:
                failures.append(error)

        self.engine.session.connection.register(
            "scan", pyarrow.RecordBatchReader.from_batches(reader.schema, batches())
        )
        with source_errors(self.description):
            scanned = self.engine.copy("scanned", "scan")
        if failures:
            raise failures[0]
        return scanned
