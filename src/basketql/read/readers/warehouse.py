"""Rows from a database that SQLAlchemy reaches. It selects the columns and rows, and they stream to a scratch file."""

import math
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from basketql.common.errors import InputError, did_you_mean
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import fragment
from basketql.db.templates import render
from basketql.db.urls import Address, parse_url
from basketql.options.source import Pick, SourceOptions
from basketql.read.column_names import find_column, listed
from basketql.read.readers.spool import CHUNK_ROWS, Chunk, spool
from basketql.read.source import ROWS_SEARCHED_FOR_NEGATIVES, SAMPLE_ROWS, SqlSource
lazy from basketql.read.readers.postgres import Postgres

_IN_MYSQL = (
    "SET SESSION time_zone = '+00:00'",
    "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    "START TRANSACTION WITH CONSISTENT SNAPSHOT",
)
_TO_BEGIN = {
    "sqlite": ("PRAGMA query_only = ON",),
    "mysql": _IN_MYSQL,
    "mariadb": _IN_MYSQL,
    "oracle": ("SET TRANSACTION READ ONLY",),
    "redshift": ("SET TRANSACTION READ ONLY",),
}
# A column whose values have any other mix of Python types is text.
_TYPES = {("int",): "BIGINT", ("float",): "DOUBLE", ("float", "int"): "DOUBLE", ("bool",): "BOOLEAN", ("date",): "DATE"}
# Whole numbers from here on do not fit.
_TOO_LARGE = {"BIGINT": 2**63, "DOUBLE": 2**53}


@contextmanager
def open_warehouse(engine: DuckDBEngine, url: str | Path, options: SourceOptions) -> Iterator[Warehouse]:
    """A path is a SQLite file's."""
    address = Address(sa.URL.create("sqlite", database=str(url))) if isinstance(url, Path) else parse_url(url)
    with _connect(address) as connection:
        if connection.dialect.name == "postgresql":
            yield Postgres(engine, options, address, connection)
        else:
            yield Warehouse(engine, options, address, connection)


def _connect(address: Address) -> sa.Connection:
    if address.url.get_backend_name() != "sqlite":
        return address.connect()
    path = Path(address.url.database or "").expanduser()
    if not path.is_file():
        raise InputError(f"There is no SQLite file {path}.")
    # Otherwise SQLite would be free to write its journal, or to make the file.
    return address.connect(creator=lambda: sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


class Warehouse(SqlSource):
    engine: DuckDBEngine

    def __init__(
        self, engine: DuckDBEngine, options: SourceOptions, address: Address, connection: sa.Connection
    ) -> None:
        super().__init__(engine, options, str(address))
        self.address = address
        self.connection = connection.execution_options(no_parameters=True)
        with self.source_errors():
            self.begin()
            self.relation, name = (
                self._find_table() if options.query is None else (fragment(options.query), "the query")
            )
            self.relation += " source" * (options.query is not None)
            self.description = f"{name} in {address}"
            self.columns = self.describe(f"SELECT * FROM {self.relation}")

    def begin(self) -> None:
        """Start a read-only transaction, with times in UTC. It is never committed."""
        for statement in _TO_BEGIN.get(self.connection.dialect.name, ()):
            self.run(statement)

    @contextmanager
    def source_errors(self) -> Iterator[None]:
        """A driver's error may quote the URL, so it is not passed on as the cause."""
        try:
            yield
        except (sa.exc.SQLAlchemyError, self.connection.dialect.loaded_dbapi.Error) as error:
            is_lost = getattr(error, "connection_invalidated", False)
            raise self.address.failure(f"read {self.description}", error, is_lost) from None

    def run(self, sql: str) -> sa.CursorResult[*tuple[Any, ...]]:
        if self.engine.session.show_sql:
            self.engine.session.show_sql(sql)
        return self.connection.exec_driver_sql(sql)

    def quote(self, column: str) -> str:
        # Statements are sent without parameters, so a percent sign needs no doubling.
        preparer = self.connection.dialect.identifier_preparer
        return (
            preparer.initial_quote
            + column.replace(preparer.final_quote, preparer.final_quote * 2)
            + preparer.final_quote
        )

    def describe(self, select: str) -> dict[str, str]:
        """The columns' names. Their types show only in their values."""
        with self.run(f"SELECT * FROM (\n{select}\n) described WHERE 1 = 0") as result:
            return {column[0]: "" for column in result.cursor.description}

    def fault_in(self, select: str) -> str | None:
        try:
            with self.source_errors():
                self.describe(select)
        except InputError as error:
            return str(error).removeprefix(f"Cannot read {self.description}: ")
        return None

    def _find_table(self) -> tuple[str, str]:
        """What was typed is looked up, and never run as SQL."""
        inspector = sa.inspect(self.connection)

        def tables(schema: str | None) -> list[str]:
            names = inspector.get_table_names(schema) + inspector.get_view_names(schema)
            for more in ("get_materialized_view_names", "get_foreign_table_names"):
                with suppress(NotImplementedError, AttributeError):
                    names += getattr(inspector, more)(schema)
            return names

        typed = self.options.table
        known = f" It has: {listed(tables(None), 30) or 'no tables in its default schema'}."
        if typed is None:
            raise InputError(f"Name the order lines in {self.address} with --table or --query.{known}")
        schemas = inspector.get_schema_names()
        prefix, _, rest = (part.strip('"') for part in typed.partition("."))
        places = [(None, typed.strip('"')), *([(schema, rest)] if (schema := find_column(schemas, prefix)) else [])]
        denormalize = getattr(self.connection.dialect, "denormalize_name", None)
        spell = denormalize if denormalize and self.connection.dialect.requires_name_normalize else str
        for schema, name in places:
            if table := find_column(tables(schema), name):
                parts = [part for part in (schema, table) if part]
                return ".".join(self.quote(spell(part)) for part in parts), ".".join(parts)
        everywhere = [f"{schema}.{table}" for schema in schemas[:50] for table in tables(schema)]
        advice = did_you_mean(typed, tables(None)) or did_you_mean(typed, everywhere) or known
        raise InputError(f'There is no table or view "{typed}" in {self.address}.{advice}')

    def select(self, picks: Mapping[str, Pick]) -> str:
        expressions = {alias: self.expression(pick) for alias, pick in picks.items()}
        sql = render("db/select_columns", relation=self.relation, expressions=expressions, where=self.condition())
        with self.source_errors():
            rows = self.fetch(sql, picks)
        return str(self.engine.copy("selected", f"(\n{rows}\n)"))

    def fetch(self, sql: str, picks: Mapping[str, Pick]) -> str:
        """Run a SELECT in the warehouse, and give a SELECT of its rows in the engine."""
        kinds: list[set[type]] = [set() for _ in picks]
        largest = [0] * len(picks)

        def chunks() -> Iterator[Chunk]:
            self.connection.execution_options(stream_results=True)
            with self.run(sql) as result:
                for rows in result.partitions(CHUNK_ROWS):
                    chunk = list(map(tuple, rows))
                    for place, column in enumerate(zip(*chunk, strict=True)):
                        kinds[place].update(map(type, column))
                        if int in kinds[place] and kinds[place] <= {int, float, type(None)}:
                            largest[place] = max(largest[place], *map(abs, filter(None, column)), 0)
                    yield chunk

        cells = spool(self.engine, chunks())
        names = [tuple(sorted(kind.__name__ for kind in seen - {type(None)})) for seen in kinds]
        types = [_TYPES.get(name, "VARCHAR") for name in names]
        types = [
            kind if most < _TOO_LARGE.get(kind, math.inf) else "VARCHAR"
            for kind, most in zip(types, largest, strict=True)
        ]
        columns = (
            f"cells[{n}]::{kind} AS {alias}" for n, (alias, kind) in enumerate(zip(picks, types, strict=True), 1)
        )
        return f"SELECT {', '.join(columns)} FROM {cells}"

    def read_sample(self) -> Sequence[Sequence[str]]:
        with self.source_errors(), self.run(self.first_rows("*", SAMPLE_ROWS)) as result:
            return [["" if value is None else str(value) for value in row] for row in result]

    def has_negatives(self, column: str) -> bool:
        name = self.quote(column)
        rows = self.first_rows(name, ROWS_SEARCHED_FOR_NEGATIVES)
        # The column may be text, or not be ours to read.
        with suppress(InputError), self.source_errors():
            return bool(self.run(f"SELECT count(*) FROM ({rows}) head WHERE {name} < 0").scalar())
        return False

    def first_rows(self, columns: str, most: int) -> str:
        """Each dialect has its own way to limit rows. The user's text goes in afterwards, so that none reads it."""
        query = sa.select(sa.text("__columns__")).select_from(sa.text("__relation__")).limit(most)
        sql = str(query.compile(dialect=self.connection.dialect, compile_kwargs={"literal_binds": True}))
        before, after = sql.split("__relation__")
        return f"{before.replace('__columns__', columns)}{self.relation}{after}"
