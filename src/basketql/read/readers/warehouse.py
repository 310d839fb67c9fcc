"""Rows from a database that SQLAlchemy reaches. It selects the columns and rows, and they stream to a scratch file."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date
from typing import Any

import sqlalchemy as sa

from basketql.common.errors import InputError, did_you_mean
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import fragment
from basketql.db.templates import relation, render
from basketql.db.urls import Address
from basketql.options.source import Pick, SourceOptions
from basketql.read.column_names import find_column, listed
from basketql.read.readers.cursors import arrow_method, from_arrow, from_rows
from basketql.read.readers.manners import MANNERS, Manners, as_plain_subquery
from basketql.read.readers.spool import CHUNK_ROWS
from basketql.read.source import ROWS_SEARCHED_FOR_NEGATIVES, SAMPLE_ROWS, Narrowed, Spelling, SqlSource

_PART_OF_A_NAME = re.compile(r'"([^"]*)"|`([^`]*)`|\[([^]]*)]|([^.]+)')


class Warehouse(SqlSource):
    engine: DuckDBEngine

    def __init__(
        self, engine: DuckDBEngine, options: SourceOptions, address: Address, connection: sa.Connection
    ) -> None:
        super().__init__(engine, options, str(address))
        self.address = address
        self.connection = connection
        self.manners = MANNERS.get(connection.dialect.name, Manners())
        self.is_autocommit = False
        # What each SELECT must start with.
        self.opening = ""

    def open(self) -> None:
        with self.source_errors():
            if (query := self.options.query) is None:
                self.relation, name = self._find_table()
            else:
                if self.manners.has_plain_subqueries:
                    self.opening, query = as_plain_subquery(query)
                self.relation, name = f"{fragment(query)} source", "the query"
            self.description = f"{name} in {self.address}"
            self.columns = self.describe(f"SELECT * FROM {self.relation}")

    @contextmanager
    def source_errors(self) -> Iterator[None]:
        """A driver's error may quote the URL, so it is not passed on as the cause."""
        try:
            yield
        except (sa.exc.SQLAlchemyError, self.connection.dialect.loaded_dbapi.Error) as error:
            is_lost = getattr(error, "connection_invalidated", False)
            raise self.address.failure(f"read {self.description}", error, is_lost) from None

    def shown(self, sql: str) -> str:
        if self.engine.session.show_sql:
            self.engine.session.show_sql(self.opening + sql)
        return self.opening + sql

    def run(self, sql: str, **options: Any) -> sa.CursorResult[*tuple[Any, ...]]:
        return self.connection.exec_driver_sql(self.shown(sql), execution_options={"no_parameters": True, **options})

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
        typed_parts = ["".join(part) for part in _PART_OF_A_NAME.findall(typed)]
        database = (self.address.url.database or "").partition("/")[0]
        is_here = len(typed_parts) == 3 and typed_parts[0].casefold() == database.casefold()
        prefix, *rest = typed_parts[is_here:] or [""]
        places: list[tuple[str | None, str]] = [(None, typed.strip('"')), (None, ".".join(typed_parts))]
        places += [(schema, ".".join(rest))] if (schema := find_column(schemas, prefix)) else []
        denormalize = getattr(self.connection.dialect, "denormalize_name", None)
        spell = denormalize if denormalize and self.connection.dialect.requires_name_normalize else str
        for schema, name in places:
            if table := find_column(tables(schema), name):
                parts = [part for part in (schema, table) if part]
                return ".".join(self.quote(spell(part)) for part in parts), ".".join(parts)
        # A temporary table is in no list.
        if len(typed_parts) == 1 and re.fullmatch(r"\w+", prefix) and inspector.has_table(prefix):
            return self.quote(spell(prefix)), prefix
        if len(typed_parts) == 3 and not is_here:
            return self._in_another_database(typed_parts, spell), typed
        everywhere = [f"{schema}.{table}" for schema in schemas[:50] for table in tables(schema)]
        advice = did_you_mean(typed, tables(None)) or did_you_mean(typed, everywhere) or known
        raise InputError(f'There is no table or view "{typed}" in {self.address}.{advice}')

    def _in_another_database(self, parts: Sequence[str], spell: Callable[[str], str]) -> str:
        """SQLAlchemy lists only the tables of the connection's database, so the server is asked for this one."""
        name = ".".join(self.quote(spell(part)) for part in parts)
        if fault := self.fault_in(f"SELECT * FROM {name}"):
            raise InputError(f'Cannot read "{self.options.table}" in {self.address}: {fault}')
        return name

    def selection(self, picks: Mapping[str, Pick]) -> str:
        if not self.manners.prefers_aliases:
            return super().selection(picks)
        expressions = {f"picked_{alias}": self.expression(pick) for alias, pick in picks.items()}
        inner = relation("db/select_columns", relation=self.relation, expressions=expressions, where=self.condition())
        return render(
            "db/select_columns",
            relation=f"{inner} picked",
            expressions=dict(zip(picks, expressions, strict=True)),
            where=None,
        )

    def spelling(self, picks: Mapping[str, Pick]) -> Spelling | None:
        """The types show in the values of one line."""
        aliases = [*(alias for alias, pick in picks.items() if pick.option == "basket"), "time"]
        known = " AND ".join(f"{alias} IS NOT NULL" for alias in aliases)
        rows = f"(\n{self.selection({alias: picks[alias] for alias in aliases})}\n) selected WHERE {known}"
        with self.source_errors():
            *keys, time = self.run(self.first_rows("*", 1, rows)).first() or [None]
        in_utc = self.manners.in_utc if getattr(time, "tzinfo", None) else "{0}"
        if not isinstance(time, date) or not in_utc:
            return None
        exact = (
            self.manners.exact_text.format(alias) if isinstance(key, str) else alias
            for alias, key in zip(aliases, keys, strict=False)
        )
        return Spelling(list(exact), in_utc.format("time"), self.manners.day)

    def bring(self, rows: Narrowed, picks: Mapping[str, Pick], aliases: Sequence[str]) -> str:
        with self.source_errors():
            select = self.fetch(rows.sql, {alias: picks[alias] for alias in aliases})
        return str(self.engine.copy("selected", f"(\n{select}\n)"))

    def fetch(self, sql: str, picks: Mapping[str, Pick]) -> str:
        """Run a SELECT in the warehouse, and give a SELECT of its rows in the engine."""
        with closing(self.connection.connection.cursor()) as cursor:
            if method := arrow_method(cursor):
                cursor.execute(self.shown(sql))
                return from_arrow(self.engine, getattr(cursor, method)(), list(picks))
        # With autocommit, psycopg2 refuses to stream.
        is_streamed = not self.is_autocommit or self.connection.dialect.driver != "psycopg2"
        with self.run(sql, stream_results=is_streamed) as result:
            return from_rows(self.engine, result.partitions(CHUNK_ROWS), list(picks))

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

    def first_rows(self, columns: str, most: int, rows: str | None = None) -> str:
        """Each dialect has its own way to limit rows. The user's text goes in afterwards, so that none reads it."""
        query = sa.select(sa.text("__columns__")).select_from(sa.text("__relation__")).limit(most)
        sql = str(query.compile(dialect=self.connection.dialect, compile_kwargs={"literal_binds": True}))
        before, after = sql.split("__relation__")
        return f"{before.replace('__columns__', columns)}{rows or self.relation}{after}"
