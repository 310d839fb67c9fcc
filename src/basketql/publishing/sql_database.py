"""Publishes to any database that SQLAlchemy reaches, in one transaction."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import sqlalchemy as sa

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.db.templates import render
from basketql.db.urls import Address
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.publishing.sql_tables import FORMAT, MYSQL, ROW_NO, Tables
from basketql.publishing.target import UrlTarget, as_relations
from basketql.store.retention import Entry, History, latest_runs
from basketql.store.save import as_entries
from basketql.store.writer import RunToSave, Writer

_ROWS_AT_A_TIME = 5_000
_SECONDS_TO_CREATE = 3
_WAITING = {
    "sqlite": "PRAGMA busy_timeout = {0}000",
    **dict.fromkeys(MYSQL, "SET innodb_lock_wait_timeout = {0}, lock_wait_timeout = {0}"),
}


class SqlDatabase(UrlTarget):
    def __init__(self, address: Address, schema: str, wait: float) -> None:
        super().__init__(address, schema, wait)
        self.backend = address.url.get_backend_name()
        # In MySQL, a schema is a database, and the URL names one. SQLite has none.
        is_in_url = self.backend in MYSQL and schema == DEFAULT_SCHEMA and address.url.database
        self.tables = Tables(None if is_in_url or self.backend == "sqlite" else schema)

    @contextmanager
    def _connection(self, engine: Engine) -> Iterator[sa.Connection]:
        with closing(self.address.connect()) as connection:
            if show_sql := engine.local.session.show_sql:
                sa.event.listen(connection, "before_cursor_execute", lambda *call: show_sql(call[2]))
            try:
                if waiting := _WAITING.get(self.backend):
                    connection.exec_driver_sql(waiting.format(max(int(min(self.wait, 2e6)), 1)))
                yield connection
            except sa.exc.SQLAlchemyError as error:
                is_lost = getattr(error, "connection_invalidated", False)
                raise self.address.failure(f"publish to {self.name}", error, is_lost) from None

    def _present(self, connection: sa.Connection) -> set[str]:
        """Those of our names that are in use. Raises where they are not ours to change."""
        inspector, schema, state = sa.inspect(connection), self.tables.schema, self.tables.state
        if schema and not inspector.has_schema(schema):
            return set()
        present = self.tables.names & {*inspector.get_table_names(schema), *inspector.get_view_names(schema)}
        if present and state.name not in present:
            raise InputError(
                f"{self.name} holds tables that basketql did not make: {', '.join(sorted(present))}. "
                "They were left as they are. Use another database."
            )
        if present and (connection.scalar(sa.select(state.c.format)) or FORMAT) > FORMAT:
            raise InputError(f"{self.name} was written by a newer basketql. Upgrade basketql, or publish elsewhere.")
        return present

    def _history(self, connection: sa.Connection) -> History:
        run = self.tables.stored["runs"].c
        baskets = run.basket_count + sa.func.coalesce(run.holdout_basket_count, 0)
        rows = connection.execute(sa.select(*run["run_id", "run_uuid", "name", "key", "finished_at"], baskets))
        return self.history_of(as_entries(rows))

    def history(self, engine: Engine) -> History | None:
        # SQLite would make the file.
        if self.backend == "sqlite" and not os.path.exists(self.address.url.database or ""):
            return None
        with self._connection(engine) as connection:
            return self._history(connection) if "stored_runs" in self._present(connection) else None

    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        with self._connection(engine) as connection:
            return [dict(row) for row in connection.execute(self.tables.stored["runs"].select()).mappings()]

    def _create_what_is_missing(self, connection: sa.Connection) -> None:
        """Most databases commit each CREATE, so a job that was killed may have left some undone."""
        tables, present = self.tables, self._present(connection)
        if tables.schema and not present and not sa.inspect(connection).has_schema(tables.schema):
            connection.execute(sa.schema.CreateSchema(tables.schema))
        for table in tables.metadata.tables.values():
            if table.name not in present:
                table.create(connection)
        for name, view in tables.views.items():
            if name not in present:
                connection.execute(view)
        if not connection.scalar(sa.select(tables.state.c.format)):
            connection.execute(tables.state.insert().values(format=FORMAT, last_run_id=0))
        connection.commit()

    @contextmanager
    def writer(self, engine: Engine, progress: Progress) -> Iterator[Writer]:
        with self._connection(engine) as connection:
            try:
                self._create_what_is_missing(connection)
            except sa.exc.DatabaseError:
                # Two first jobs may have started at once.
                connection.rollback()
                if self.tables.state.name not in self._present(connection):
                    raise
                time.sleep(min(self.wait, _SECONDS_TO_CREATE))
                self._create_what_is_missing(connection)
            # The lock on this row is the publisher's turn.
            connection.execute(self.tables.state.update().values(format=FORMAT))
            yield _Writer(engine.local, connection, self.tables, self._history(connection))
            progress(COMMITTING)
            connection.commit()


class _Writer(Writer):
    def __init__(self, engine: DuckDBEngine, connection: sa.Connection, tables: Tables, history: History) -> None:
        self.engine = engine
        self.connection = connection
        self.tables = tables
        self.history = history

    def last_run_id(self) -> int:
        return int(self.connection.execute(sa.select(self.tables.state.c.last_run_id)).scalar_one())

    def add(self, run: RunToSave, run_id: int) -> None:
        self.connection.execute(self.tables.state.update().values(last_run_id=run_id))
        for name, select in as_relations(self.engine, run, run_id).items():
            self._insert(self.tables.stored[name], select)

    def replace_recommendations(self, run: RunToSave, run_id: int) -> None:
        table = self.tables.stored["recommendations"]
        self.connection.execute(table.delete().where(table.c.run_id == run_id))
        self._insert(table, as_relations(self.engine, run, run_id)["recommendations"])

    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        for table in self.tables.stored.values() if dropped else ():
            self.connection.execute(table.delete().where(table.c.run_id.in_(dropped)))
        self.connection.execute(self.tables.latest.delete())
        for run in latest_runs(staying).values():
            self.connection.execute(self.tables.latest.insert().values(run_id=run.run_id))

    def _insert(self, table: sa.Table, select: str) -> None:
        """Columns that are empty are left out: each value costs time in Python."""
        rows = self.engine.copy("published", f"({select})")
        if not rows.rows:
            return
        [counts] = self.engine.session.records(f"SELECT count(COLUMNS(*)) FROM {rows}")
        names = [name for name, count in counts.items() if count] + [ROW_NO] * (ROW_NO in table.c)
        key = [column.name for column in table.primary_key]
        sql = render("publishing/sql_rows", rows=rows, names=names, key=key, row_no=ROW_NO)
        with self.engine.in_order():
            cursor = self.engine.session.fetch(sql, lambda connection: connection.execute(sql))
            while batch := cursor.fetchmany(_ROWS_AT_A_TIME):
                self.connection.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in batch])
        self.engine.drop(rows)
