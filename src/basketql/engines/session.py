"""A DuckDB connection whose statements can be shown and interrupted."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Any, TypeVar

import duckdb

Result = TypeVar("Result")
Row = tuple[Any, ...]
ShowSql = Callable[[str], None]

_SECONDS_BETWEEN_CHECKS = 0.05


def connect(**config: str | int | bool) -> duckdb.DuckDBPyConnection:
    """A private in-memory database that downloads nothing and never takes a Python variable for a table."""
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, **config})
    connection.execute("SET python_enable_replacements = false; SET enable_progress_bar = false")
    return connection


def cause(error: duckdb.Error) -> str:
    """DuckDB's explanation on one line, without its copy of the statement."""
    return " ".join(str(error).split("\nLINE ")[0].split("Error: ", 1)[-1].split())


class Session:
    def __init__(self, connection: duckdb.DuckDBPyConnection, show_sql: ShowSql | None = None) -> None:
        self.connection = connection
        self.show_sql = show_sql

    def run(self, sql: str) -> list[Row]:
        return self.fetch(sql, lambda result: result.fetchall())

    def fetch(self, sql: str, take: Callable[[duckdb.DuckDBPyConnection], Result]) -> Result:
        """Run `sql` on a thread of its own: Python handles a signal only while this one is outside DuckDB."""
        if self.show_sql:
            self.show_sql(sql)
        results: list[Result] = []
        errors: list[BaseException] = []
        done = Event()

        def work() -> None:
            try:
                results.append(take(self.connection.execute(sql)))
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        worker = Thread(target=work, daemon=True)
        try:
            worker.start()
            while not done.wait(_SECONDS_BETWEEN_CHECKS):
                pass
        except BaseException:
            # One interrupt is lost if it comes before the statement has started.
            while worker.is_alive() and not done.wait(0.01):
                self.connection.interrupt()
            raise
        if errors:
            raise errors[0]
        return results[0]

    def columns(self, relation: str) -> dict[str, str]:
        """The names and types of a relation's columns."""
        return {name: type_name for name, type_name, *_ in self.run(f"DESCRIBE SELECT * FROM {relation}")}
