"""Opens the schema that holds the runs, checks whose it is, and brings it up to date."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError, UnavailableError
from basketql.db.databases import (
    SECONDS_A_READER_WAITS,
    Database,
    Location,
    connection_of,
    file_failure,
    looks_like_url,
    open_database,
)
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import identifier
from basketql.db.session import Session, connect, spare_session
from basketql.db.templates import render
from basketql.options.settings import DEFAULT_DB
from basketql.store.blank import create_file, creation_script
from basketql.store.schema import check_upgrade, is_readable, known_revisions, our_names, read_revision, stored_tables
lazy from basketql.store.migrate import upgrade_script

# A name of our own: a file called mining.duckdb would otherwise share its name with the schema.
_ALIAS = "basketql_store"


@cache
def _memory_database() -> duckdb.DuckDBPyConnection:
    """One for the process, so that each call finds the runs of the last."""
    return connect(temp_directory="")


def resolve_db(db: Location | None) -> Location:
    if db is None:
        db = os.environ.get("BASKETQL_DB") or DEFAULT_DB
    if connection := connection_of(db):
        return connection
    if db == ":memory:":
        return _memory_database()
    if not isinstance(db, str | os.PathLike) or str(db).strip() in ("", ":memory:") or looks_like_url(str(db)):
        raise InputError("--db must be the path of a DuckDB file, :memory: or, in Python, an open connection.")
    if os.path.isdir(Path(db).expanduser()):
        raise InputError(f"--db must be a file, and {db} is a folder.")
    return db


class Store(NamedTuple):
    database: Database
    schema_name: str

    @property
    def session(self) -> Session:
        return self.database.session

    @property
    def schema(self) -> str:
        return identifier(self.database.name, self.schema_name)

    def __str__(self) -> str:
        return f'schema "{self.schema_name}" of {self.database.description}'

    def _relations(self) -> set[str]:
        rows = self.session.run(render("store/relations", database=self.database.name, schema=self.schema_name))
        return {name for (name,) in rows}

    def revision(self) -> str | None:
        return read_revision(self.session.run, self.schema, self._relations(), str(self))

    def tables_of_runs(self) -> list[str]:
        """An older store lacks some."""
        return list(filter(self._relations().__contains__, stored_tables()))

    def check_readable(self) -> None:
        revision = self.revision()
        if revision is None:
            raise InputError(f"There are no runs in {self}. Run `basketql mine` first, or check --db and --schema.")
        if not is_readable(revision):
            raise InputError(f"The {self} was written by an older basketql. Run `basketql upgrade` on it.")

    def records(self, sql: str) -> list[dict[str, Any]]:
        return self.session.records(sql)

    def reach(self, engine: DuckDBEngine, select: str) -> str:
        """Rows of the engine as a relation that the store's session can read."""
        return engine.through_file(select) if self.database.is_borrowed else f"(\n{select}\n)"

    def owns(self, table: str) -> bool:
        return table in our_names() and self.revision() is not None

    def upgrade(self) -> str | None:
        """Apply the migrations that are missing, within the caller's transaction. Returns the revision before."""
        revision = self.revision()
        if revision is None:
            self.session.run(creation_script(self.schema))
        elif revision != known_revisions()[-1]:
            check_upgrade(revision, self._relations(), str(self))
            self.session.run(upgrade_script(self.schema, revision))
        return revision

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. On a connection that is in a transaction already, its owner commits."""
        session = self.session
        is_ours = not self.database.is_borrowed or len({session.run("SELECT txid_current()")[0] for _ in "ab"}) == 2
        try:
            if is_ours:
                session.run("BEGIN")
            yield
            if is_ours:
                session.run("COMMIT")
        except BaseException as error:
            if is_ours:
                with suppress(duckdb.Error):
                    session.connection.rollback()
            if isinstance(error, duckdb.Error) and not isinstance(error, duckdb.InternalException):
                raise file_failure("write to", self.database.description, error) from error
            raise


@contextmanager
def open_store(
    db: Location,
    schema: str,
    session: Session | None = None,
    write: bool = False,
    wait: float = SECONDS_A_READER_WAITS,
    is_for_results: bool = True,
) -> Iterator[Store]:
    """The store, held only for the block. Without `write`, the file is neither created nor locked for writing."""
    check_schema_name(schema)
    if write:
        check_folder(db)
    if not isinstance(db, duckdb.DuckDBPyConnection) and not exists(db):
        if not write:
            raise InputError(f"There is no results file {db}. Run `basketql mine` first, or name the file with --db.")
        create_file(Path(db).expanduser(), schema if is_for_results else None)
    with ExitStack() as stack:
        session = session or stack.enter_context(spare_session())
        database = stack.enter_context(open_database(db, session, _ALIAS, "READ_WRITE" if write else "READ_ONLY", wait))
        try:
            yield Store(database, schema)
        except duckdb.Error as error:
            # Any other kind is a fault in a statement.
            if (
                not isinstance(error, duckdb.OperationalError | duckdb.FatalException)
                and type(error) is not duckdb.Error
            ):
                raise
            raise file_failure("read", database.description, error) from error


def exists(db: Location) -> bool:
    """An empty file, as `mktemp` or a full disk leaves one, is no database yet."""
    if isinstance(db, duckdb.DuckDBPyConnection):
        return True
    path = Path(db).expanduser()
    return os.path.exists(path) and path.stat().st_size > 0


def check_folder(db: Location) -> None:
    if not isinstance(db, duckdb.DuckDBPyConnection):
        folder = Path(db).expanduser().absolute().parent
        if not folder.is_dir():
            raise InputError(f"The folder of --db {db} does not exist.")
        if not os.access(folder, os.W_OK):
            raise UnavailableError(f"Cannot write to {db}: its folder is read-only.")


def check_schema_name(schema: str) -> None:
    if not isinstance(schema, str) or not schema.strip() or schema.lower() in ("information_schema", "pg_catalog"):
        raise InputError(f"--schema must name a schema that basketql may write in, not {schema!r}.")
