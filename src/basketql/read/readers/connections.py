"""Opens a read-only transaction in a warehouse, and leaves a caller's connection as it was found."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.urls import Address, parse_url, sqlite_address
from basketql.options.source import SourceOptions
from basketql.read.readers.warehouse import Warehouse
lazy from basketql.read.readers.postgres import Postgres


@contextmanager
def open_warehouse(
    engine: DuckDBEngine, location: str | Path | sa.Engine | sa.Connection, options: SourceOptions
) -> Iterator[Warehouse]:
    """A path is a SQLite file's."""
    with ExitStack() as stack:
        if isinstance(location, sa.Connection):
            if location.closed:
                raise InputError("The connection is closed.")
            address, connection = Address(location.engine.url), location
        elif isinstance(location, sa.Engine):
            address = Address(location.url)
            connection = stack.enter_context(address.connect(location))
        else:
            address = sqlite_address(location) if isinstance(location, Path) else parse_url(location)
            connection = stack.enter_context(_connect(address))
        is_copied = (connection.dialect.name, connection.dialect.driver) == ("postgresql", "psycopg")
        source = (Postgres if is_copied else Warehouse)(engine, options, address, connection)
        stack.enter_context(_reading(source))
        source.open()
        yield source


def _connect(address: Address) -> sa.Connection:
    if address.url.get_backend_name() != "sqlite":
        return address.connect()
    path = Path(address.url.database or "").expanduser()
    if not path.is_file():
        raise InputError(f"There is no SQLite file {path}.")
    # Otherwise SQLite would be free to write its journal, or to make the file.
    return address.connect(creator=lambda: sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


@contextmanager
def _reading(source: Warehouse) -> Iterator[None]:
    connection, manners = source.connection, source.manners
    is_postgres = connection.dialect.name == "postgresql"
    was_in_transaction = connection.in_transaction()

    def quietly(sql: str) -> None:
        # A connection that was lost has nothing left to undo.
        with suppress(sa.exc.SQLAlchemyError):
            source.run(sql)

    with ExitStack() as undo:
        with source.source_errors():
            with suppress(NotImplementedError):
                source.is_autocommit = connection.dialect.detect_autocommit_setting(connection.connection)
            if not was_in_transaction:
                undo.callback(connection.rollback)
            if was_in_transaction and not source.is_autocommit:
                # In PostgreSQL, a mistyped name would otherwise abort the caller's transaction.
                if is_postgres:
                    source.run("SAVEPOINT basketql")
                    undo.callback(quietly, "RELEASE SAVEPOINT basketql")
                    undo.callback(quietly, "ROLLBACK TO SAVEPOINT basketql")
            elif manners.to_begin:
                if source.is_autocommit:
                    undo.callback(quietly, "ROLLBACK")
                for statement in ("BEGIN",) * (source.is_autocommit and is_postgres) + manners.to_begin:
                    source.run(statement)
            for statement in manners.to_set_up:
                source.run(statement)
            for statement in manners.to_end:
                undo.callback(quietly, statement)
        yield
