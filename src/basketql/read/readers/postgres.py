"""PostgreSQL sends its rows by COPY."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import repeat
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from typing import Any, BinaryIO

import psycopg

from basketql.db.quoting import file_list
from basketql.db.templates import relation
from basketql.options.source import RECORD_LAYOUTS, Pick
from basketql.read.readers.warehouse import Warehouse
from basketql.read.source import Spelling
from basketql.read.text.cell_types import with_sure_types

# Any other type arrives as text.
_TYPES = {
    "int2": "SMALLINT",
    "int4": "INTEGER",
    "int8": "BIGINT",
    "float4": "FLOAT",
    "float8": "DOUBLE",
    "bool": "BOOLEAN",
    "uuid": "UUID",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "timestamptz": "TIMESTAMPTZ",
}
_NUMBERS = ("numeric", "money")


class Postgres(Warehouse):
    @property
    def driver(self) -> psycopg.Connection[Any]:
        connection: psycopg.Connection[Any] = self.connection.connection.driver_connection  # type: ignore[assignment]
        return connection

    def _columns(self, select: str) -> list[psycopg.Column]:
        # Binary results need the protocol that takes one statement, so no COMMIT can end the read-only transaction.
        sql = f"SELECT * FROM (\n{select}\n) described LIMIT 0"
        return self.driver.execute(sql, binary=True, prepare=False).description or []

    def describe(self, select: str) -> dict[str, str]:
        return {column.name: _duckdb_type(column) for column in self._columns(select)}

    def spelling(self, picks: Mapping[str, Pick]) -> Spelling | None:
        with self.source_errors():
            columns = {column.name: column for column in self._columns(self.selection(picks))}
        if not _duckdb_type(columns["time"]).startswith(("DATE", "TIMESTAMP")):
            return None
        keys = (columns[alias] for alias, pick in picks.items() if pick.option == "basket")
        return Spelling(
            [
                self.manners.exact_text.format(_as_sent(key)) if _duckdb_type(key).startswith("VARCHAR") else key.name
                for key in keys
            ]
        )

    def fetch(self, sql: str, picks: Mapping[str, Pick]) -> str:
        columns = self._columns(sql)
        sent = ", ".join(_as_sent(column) for column in columns)
        statement = self.shown(f"COPY (SELECT {sent} FROM (\n{sql}\n) selected) TO STDOUT (FORMAT csv)")
        with self.engine.scratch_file(".csv") as path, path.open("wb", buffering=2**20) as file:
            try:
                with DefaultSelector() as selector:
                    self._copy(statement, file, selector)
            except BaseException:
                if self.driver.info.transaction_status == psycopg.pq.TransactionStatus.INERROR:
                    raise
                # The server would otherwise work on until it has something to send.
                if not self.driver.closed:
                    self.driver.cancel_safe(timeout=1)
                self.connection.invalidate()
                raise
        types = {column.name: _duckdb_type(column) for column in columns}
        rows = relation("read/readers/copied", file=file_list([path]), types=types)
        # A numeric of no stated size may not fit any type.
        keys = ("basket",) if self.options.layout in RECORD_LAYOUTS else ("basket", "item")
        numbers = [c.name for c in columns if c.type_display in _NUMBERS and picks[c.name].option not in keys]
        return f"SELECT * FROM {with_sure_types(self, rows, numbers)}"

    def _copy(self, statement: str, file: BinaryIO, selector: DefaultSelector) -> None:
        """The server sends each row as a message, and psycopg's own loop over them takes three times as long."""
        connection = self.driver.pgconn

        def wait() -> None:
            selector.select()
            connection.consume_input()

        def check_result() -> None:
            while connection.is_busy():
                wait()
            if (result := connection.get_result()) and result.status == psycopg.pq.ExecStatus.FATAL_ERROR:
                # The connection can be used again once the end of all results has been read.
                with suppress(psycopg.OperationalError):
                    check_result()
                raise psycopg.errors.error_from_result(result)

        selector.register(connection.socket, EVENT_WRITE)
        connection.send_query_params(statement.encode(), None)
        while connection.flush():
            selector.select()
        selector.modify(connection.socket, EVENT_READ)
        check_result()
        while True:
            received = bytearray()
            for size, row in map(connection.get_copy_data, repeat(1)):
                if size <= 0:
                    break
                received += row
            file.write(received)
            if size < 0:
                break
            wait()
        # The statement's own result, and the end of all results.
        check_result()
        check_result()


def _is_array(column: psycopg.Column) -> bool:
    return column.type_display.endswith("[]")


def _as_sent(column: psycopg.Column) -> str:
    if _is_array(column):
        return f"to_json({column.name})"
    if column.type_display in _NUMBERS:
        return f"trim_scale({column.name}::numeric)"
    # A char(n) loses its padding, as it does in any comparison.
    return f"{column.name}::text" if column.type_display.startswith("bpchar") else column.name


def _duckdb_type(column: psycopg.Column) -> str:
    if _is_array(column):
        return "VARCHAR[]"
    if column.type_display.startswith("numeric(") and 0 <= (column.scale or 0) <= (column.precision or 99) <= 38:
        return f"DECIMAL({column.precision}, {column.scale or 0})"
    return _TYPES.get(column.type_display.split("(")[0], "VARCHAR")
