"""Reaches a user's DuckDB database, as a file or as a connection that the user keeps."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import duckdb

from basketql.common.errors import BasketqlError, InputError, UnavailableError, without_passwords
from basketql.common.files import FilePath
from basketql.db.locks import one_thread_at_a_time
from basketql.db.quoting import identifier, literal
from basketql.db.session import BorrowedSession, Session, cause

Location = FilePath | duckdb.DuckDBPyConnection
# Long enough for another basketql command to finish with the file.
SECONDS_A_READER_WAITS = 5.0
# As DuckDB words it on Unix, and on Windows.
_LOCKED = re.compile("Could not set lock|File is already open in|being used by another process")


class LockedError(UnavailableError):
    """Another connection holds the file."""


class Database(NamedTuple):
    session: Session
    name: str
    description: str
    # A borrowed connection belongs to another DuckDB instance than ours, so data travels to and from it in files.
    is_borrowed: bool
    path: Path | None = None


@contextmanager
def open_database(
    location: Location, session: Session, alias: str, options: str = "READ_ONLY", wait: float = SECONDS_A_READER_WAITS
) -> Iterator[Database]:
    """Attach a file to `session` for the length of the block, or borrow the connection that already has it.

    A process can attach a file only once, and a connection has one transaction, so threads take turns.
    """
    if isinstance(location, duckdb.DuckDBPyConnection):
        with one_thread_at_a_time(id(location)):
            yield _borrow(location, session, "the connection's database")
    else:
        path = Path(location).expanduser()
        with (
            one_thread_at_a_time(os.path.realpath(path)),
            _open_file(location, session, alias, options, wait) as database,
        ):
            yield database._replace(path=path)


@contextmanager
def _open_file(location: FilePath, session: Session, alias: str, options: str, wait: float) -> Iterator[Database]:
    path = Path(location).expanduser()
    try:
        _attach(session, f"ATTACH {literal(path.absolute())} AS {identifier(alias)} (TYPE duckdb, {options})", wait)
    except duckdb.ResourceInUseException:
        with closing(_share_open_file(path)) as connection:
            yield _borrow(connection, session, str(location))
        return
    except duckdb.Error as error:
        raise _cannot_open(location, error) from error
    try:
        yield Database(session, alias, str(location), is_borrowed=False)
    finally:
        # What was committed is in the write-ahead log even if the closing checkpoint fails.
        with suppress(duckdb.Error):
            session.run(f"DETACH {identifier(alias)}")


def _attach(session: Session, statement: str, wait: float) -> None:
    deadline = time.monotonic() + wait
    while True:
        try:
            session.run(statement)
            return
        except duckdb.IOException as error:
            if not _LOCKED.search(str(error)) or time.monotonic() >= deadline:
                raise
        # The statement has been shown once.
        session = Session(session.connection)
        time.sleep(0.05)


def connection_of(location: object) -> duckdb.DuckDBPyConnection | None:
    """A connection, or the one inside a wrapper that passes its methods on, as the `session` of dbt-duckdb does."""
    inner = getattr(getattr(location, "cursor", None), "__self__", None)
    return inner if isinstance(inner, duckdb.DuckDBPyConnection) else None


def stamp_of(location: Location) -> object:
    """What changes whenever a database file does. None for a connection, and where file times are too coarse."""
    if isinstance(location, duckdb.DuckDBPyConnection):
        return None
    path, facts = os.path.realpath(os.path.expanduser(location)), []
    for file in (path, f"{path}.wal"):
        with suppress(OSError):
            facts.append(((stat := os.stat(file)).st_ino, stat.st_size, stat.st_mtime_ns))
    return facts if facts and all(time_ns % 10**7 for *_, time_ns in facts) else None


def looks_like_url(name: str) -> bool:
    """Also what is nearly one, or a list of connection settings: neither may be shown as the name of a file."""
    return bool(
        re.search(r"(?i)://|^[\w+]{2,}:.*@|^[\w+]{2,}/+[^/]*:.*@|^(md|motherduck):", name)
        or without_passwords(name) != name
    ) and not os.path.exists(name)


def _borrow(connection: duckdb.DuckDBPyConnection, ours: Session, description: str) -> Database:
    session = BorrowedSession(connection, ours.show_sql)
    try:
        [(name,)] = session.run("SELECT current_database()")
    except duckdb.Error as error:
        raise UnavailableError(f"The connection cannot be used: {cause(error)}") from error
    return Database(session, name, description, is_borrowed=True)


def _share_open_file(path: Path) -> duckdb.DuckDBPyConnection:
    """This process has the file open. DuckDB shares it with a new connection whose settings are the same."""
    try:
        return duckdb.connect(path)
    except duckdb.Error as error:
        raise LockedError(f"{path} is open in this process. Pass that connection in place of the path.") from error


def _cannot_open(location: FilePath, error: duckdb.Error) -> Exception:
    reason = cause(error).split(" See also")[0].split(" However, you")[0]
    if _LOCKED.search(reason):
        return LockedError(f"{location} is locked by another program. {reason.split(': ', 1)[-1]}")
    if "not a valid DuckDB database" in reason:
        return InputError(f"{location} is not a DuckDB database. A SQLite source is named sqlite:///{location}.")
    return file_failure("open", str(location), error)


def file_failure(action: str, description: str, error: duckdb.Error) -> BasketqlError:
    # A failed checkpoint comes wrapped in two more messages.
    reason = cause(error).split("Original error: ")[-1].strip('"')
    if re.search("(?i)corrupt|checksum|deserialize|Could not read enough bytes", reason):
        return InputError(
            f"{description} is damaged. Restore it from a backup, or start a new file. DuckDB says: {reason}"
        )
    return UnavailableError(f"Cannot {action} {description}: {reason}")
