"""A DuckDB connection whose statements can be shown and interrupted."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Any

import duckdb

Row = tuple[Any, ...]
ShowSql = Callable[[str], None]

_SECONDS_BETWEEN_CHECKS = 0.05


def connect(**config: str | int | bool) -> duckdb.DuckDBPyConnection:
    """A private in-memory database that downloads nothing and never takes a Python variable for a table."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, **config})
    connection.execute("SET python_enable_replacements = false; SET enable_progress_bar = false")
    return connection


# By process: a forked one has none of the threads that its parent's connections rely on.
_spare_connections: defaultdict[int, list[duckdb.DuckDBPyConnection]] = defaultdict(list)


@contextmanager
def spare_session() -> Iterator[Session]:
    """An empty database, used again if the block leaves it so. Making one takes longer than a small listing."""
    spare = _spare_connections[os.getpid()]
    try:
        connection = spare.pop()
    except IndexError:
        connection = connect(temp_directory="")
    with ExitStack() as stack:
        stack.callback(connection.close)
        yield Session(connection)
        if connection.execute("SELECT count(*) FROM duckdb_databases() WHERE NOT internal").fetchall() == [(1,)]:
            stack.pop_all()
            spare.append(connection)


def cause(error: duckdb.Error) -> str:
    """DuckDB's explanation on one line, without its copy of the statement."""
    # The failure of a write in the background comes inside JSON.
    wrapped = re.search(r'"exception_message":"((?:[^"\\]|\\.)*)"', str(error))
    return " ".join(
        (wrapped[1].replace("\\", "") if wrapped else str(error)).split("\nLINE ")[0].split("Error: ", 1)[-1].split()
    )


class Session:
    def __init__(self, connection: duckdb.DuckDBPyConnection, show_sql: ShowSql | None = None) -> None:
        self.connection = connection
        self.show_sql = show_sql

    def run(self, sql: str) -> list[Row]:
        return self.fetch(sql, lambda connection: connection.execute(sql).fetchall())

    def records(self, sql: str) -> list[dict[str, Any]]:
        return self.fetch(sql, lambda connection: connection.sql(sql).to_dicts())

    def fetch[Result](self, sql: str, take: Callable[[duckdb.DuckDBPyConnection], Result]) -> Result:
        """Let `take` run `sql` on a thread of its own: Python handles a signal only while this one is not in DuckDB."""
        if self.show_sql:
            self.show_sql(sql)
        results: list[Result] = []
        errors: list[BaseException] = []
        done, abandoned, in_use = Event(), Event(), Lock()

        def work() -> None:
            with in_use:
                try:
                    if not abandoned.is_set():
                        results.append(take(self.connection))
                except BaseException as error:
                    errors.append(error)
            done.set()

        try:
            Thread(target=work, daemon=True).start()
            while not done.wait(_SECONDS_BETWEEN_CHECKS):
                pass
        except BaseException:
            abandoned.set()
            # One interrupt is lost if it comes just before the statement starts.
            while not in_use.acquire(timeout=0.01):
                self.connection.interrupt()
            in_use.release()
            raise
        if errors:
            raise errors[0]
        return results[0]

    def columns(self, relation: str) -> dict[str, str]:
        """The names and types of a relation's columns."""
        return {name: type_name for name, type_name, *_ in self.run(f"DESCRIBE SELECT * FROM {relation}")}


class BorrowedSession(Session):
    """A connection that belongs to the caller, who may be in the middle of a transaction."""

    def columns(self, relation: str) -> dict[str, str]:
        """This is where users' SQL is first tried, and by default a typo would abort the caller's transaction."""
        policy = "current_transaction_invalidation_policy"
        [(before,)] = self.run(f"SELECT current_setting('{policy}')")
        self.run(f"SET {policy} = 'SYNTACTIC_ERRORS_DO_NOT_INVALIDATE'")
        try:
            return super().columns(relation)
        finally:
            with suppress(duckdb.TransactionException):
                self.run(f"SET {policy} = '{before}'")
