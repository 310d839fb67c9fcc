"""Publishes to PostgreSQL: the store's own tables and views, filled by COPY in one transaction."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.background import Background, result_of
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.db.quoting import identifier, literal
from basketql.db.session import Row
from basketql.db.templates import relation, render
from basketql.db.urls import Address
from basketql.publishing.target import Target, UrlTarget
from basketql.store.retention import History
from basketql.store.save import StoreWriter, entries
from basketql.store.schema import (
    RULE_ID_FACTOR,
    RULE_KEY,
    check_upgrade,
    is_readable,
    known_revisions,
    read_revision,
    stored_tables,
)
from basketql.store.writer import RunToSave, Writer
lazy from basketql.store.migrate import upgrade_script

if TYPE_CHECKING:
    import psycopg

_BYTES_AT_A_TIME = 2**20
_LONGEST_NAME = 63


class Postgres(UrlTarget):
    def __init__(self, address: Address, schema: str, wait: float) -> None:
        super().__init__(address, schema, wait)
        if len(str(schema).encode()) > _LONGEST_NAME:
            raise InputError(f"PostgreSQL would cut --schema short at {_LONGEST_NAME} bytes. Name a shorter one.")

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[_Transaction]:
        with closing(self.address.connect()) as connection:
            import psycopg

            try:
                driver: Any = connection.connection.driver_connection
                yield _Transaction(engine.local, driver, self)
                driver.commit()
            except psycopg.Error as error:
                connection.invalidate()
                # After a failover, the address leads to a replica for a while.
                is_replica = isinstance(error, psycopg.errors.ReadOnlySqlTransaction)
                raise self.address.failure(f"publish to {self.name}", error, is_replica) from None

    def _stored(self, transaction: _Transaction) -> History:
        return self.history_of(entries(transaction.run, f"{transaction.schema}.stored_runs"))

    def history(self, engine: Engine) -> History | None:
        with self._transaction(engine) as transaction:
            return self._stored(transaction) if is_readable(transaction.revision()) else None

    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        with self._transaction(engine) as transaction:
            cursor = transaction.driver.execute(f"SELECT * FROM {transaction.schema}.stored_runs".encode())
            names = [column.name for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    @contextmanager
    def writer(self, engine: Engine, progress: Progress) -> Iterator[Writer]:
        with self._transaction(engine) as transaction:
            transaction.run(render("publishing/postgres_turn", schema=self.schema))
            transaction.upgrade()
            writer = _Writer(transaction, self._stored(transaction))
            last_run_id = writer.last_run_id()
            yield writer
            if writer.last_run_id() > last_run_id:
                # Without statistics that know the new run, the planner takes it for one row and joins it in loops.
                transaction.run(f"ANALYZE {', '.join(f'{transaction.schema}.{table}' for table in stored_tables())}")
            progress(COMMITTING)


class _Writer(StoreWriter):
    def __init__(self, transaction: _Transaction, history: History) -> None:
        super().__init__(transaction.run, transaction.schema, history, transaction.copy)
        self.transaction = transaction

    def add_contents(self, run: RunToSave, run_id: int) -> None:
        """The rules are written out while the server takes in the rest."""
        parts = {name: run.contents.get(f"stored_{name}") for name in ("itemsets", "segments")}
        key = RULE_KEY.format("x.fingerprint", "y.fingerprint")
        values = {**parts, "key": key, "factor": RULE_ID_FACTOR, "baskets": run.row["basket_count"]}
        others = {table: select for table, select in run.contents.items() if not table.endswith("_rules")}
        rules = {
            table: render("publishing/postgres_rules", rules=run.contents[table], **values)
            for table in run.contents.keys() - others.keys()
        }
        with Background(self.transaction.engine) as background:
            files = {name: background.start(_write_out, run_id, select) for name, select in (others | rules).items()}
            for table, file in files.items():
                self.transaction.send(table, *result_of(file))


def _write_out(engine: DuckDBEngine, run_id: int, select: str) -> tuple[Path, list[str]]:
    rows = relation("store/with_run_id", run_id=run_id, rows=f"(\n{select}\n)")
    with engine.scratch_file(".csv") as path:
        engine.run(f"COPY {rows} TO {literal(path)} (FORMAT csv, HEADER false)")
    return path, list(engine.session.columns(rows))


class _Transaction:
    def __init__(self, engine: DuckDBEngine, driver: psycopg.Connection[Any], target: Target) -> None:
        self.engine = engine
        self.driver = driver
        self.target = target
        self.schema = identifier(target.schema)
        self.show_sql = engine.session.show_sql or (lambda sql: None)
        milliseconds = max(int(min(target.wait, 2e6) * 1000), 1)
        self.run(render("publishing/postgres_begin", schema=self.schema, milliseconds=milliseconds))

    def run(self, sql: str) -> list[Row]:
        self.show_sql(sql)
        cursor = self.driver.execute(sql.encode())
        return cursor.fetchall() if cursor.description else []

    def _relations(self) -> set[str]:
        return {name for (name,) in self.run(render("publishing/postgres_relations", schema=self.target.schema))}

    @property
    def _description(self) -> str:
        return f'schema "{self.target.schema}" of {self.target.name}'

    def revision(self) -> str | None:
        return read_revision(self.run, self.schema, self._relations(), self._description)

    def upgrade(self) -> None:
        if (revision := self.revision()) != known_revisions()[-1]:
            check_upgrade(revision, self._relations(), self._description)
            # A role may own a schema that was made for it, and have no right to make one.
            create = "" if self._relations() else f"CREATE SCHEMA {self.schema};\n"
            self.run(create + upgrade_script(self.schema, revision, for_postgres=True))

    def copy(self, table: str, run_id: int, select: str) -> None:
        self.send(table, *_write_out(self.engine, run_id, select))

    def send(self, table: str, path: Path, columns: list[str]) -> None:
        statement = f"COPY {self.schema}.{table} ({', '.join(map(identifier, columns))}) FROM STDIN (FORMAT csv)"
        self.show_sql(statement)
        with path.open("rb") as file, self.driver.cursor().copy(statement.encode()) as copy:
            while data := file.read(_BYTES_AT_A_TIME):
                copy.write(data)
        path.unlink()
