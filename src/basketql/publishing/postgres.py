"""Publishes to PostgreSQL: the store's own tables and views, filled by COPY in one transaction."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.duckdb_engine import Engine
from basketql.db.quoting import identifier, literal
from basketql.db.urls import Address
from basketql.publishing.target import Target
from basketql.store.retention import Admission, History, run_to_delete
from basketql.store.revisions import VERSION_TABLE, is_readable, known_revisions
from basketql.store.save import Parcel, admit, delete_runs, entries
from basketql.store.store import check_revision, stored_tables

if TYPE_CHECKING:
    import psycopg

_BYTES_AT_A_TIME = 2**20
_LONGEST_NAME = 63


class Postgres(Target):
    def __init__(self, address: Address, schema: str, wait: float) -> None:
        super().__init__("", str(address), schema, wait)
        self.address = address
        if len(str(schema).encode()) > _LONGEST_NAME:
            raise InputError(f"PostgreSQL would cut --schema short at {_LONGEST_NAME} bytes. Name a shorter one.")

    @property
    def in_commands(self) -> list[str]:
        is_whole = self.address.url.password is None and not self.address.url.query
        return [self.name if is_whole else "TARGET_URL", *super().in_commands[1:]]

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator["_Publisher"]:
        with closing(self.address.connect()) as connection:
            import psycopg

            try:
                driver: Any = connection.connection.driver_connection
                publisher = _Publisher(engine, driver, self.schema, f'schema "{self.schema}" of {self.name}')
                publisher.begin(self.wait)
                yield publisher
                driver.commit()
            except psycopg.Error as error:
                connection.invalidate()
                # After a failover, the address leads to a replica for a while.
                is_replica = isinstance(error, psycopg.errors.ReadOnlySqlTransaction)
                raise self.address.failure(f"publish to {self.name}", error, is_replica) from None

    def _stored(self, publisher: "_Publisher") -> History:
        return self._history(entries(publisher.run, f"{publisher.schema}.stored_runs"))

    def history(self, engine: Engine) -> History | None:
        with self._transaction(engine) as publisher:
            revision = publisher.revision()
            return self._stored(publisher) if revision and is_readable(revision) else None

    def deliver(self, engine: Engine, parcel: Parcel, progress: Progress) -> Admission:
        with self._transaction(engine) as publisher:
            publisher.take_turn()
            publisher.upgrade()
            history = self._stored(publisher)
            admitted = admit(publisher.run, publisher.schema, history, parcel, publisher.copy, is_copy=True)
            if admitted.is_new:
                # Without statistics that know the new run, the planner takes it for one row and joins it in loops.
                publisher.run(f"ANALYZE {', '.join(f'{publisher.schema}.{table}' for table in stored_tables())}")
            progress(COMMITTING)
        return admitted

    def delete(self, engine: Engine, wanted: int | str) -> int:
        with self._transaction(engine) as publisher:
            publisher.take_turn()
            publisher.upgrade()
            run_id = run_to_delete(self._stored(publisher).runs, wanted, self.name)
            delete_runs(publisher.run, publisher.schema, [run_id])
        return run_id


class _Publisher:
    def __init__(self, engine: Engine, driver: "psycopg.Connection[Any]", schema: str, description: str) -> None:
        self.engine = engine
        self.driver = driver
        self.schema_name = schema
        self.schema = identifier(schema)
        self.description = description

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        if self.engine.session.show_sql:
            self.engine.session.show_sql(sql)
        cursor = self.driver.execute(sql.encode())
        return cursor.fetchall() if cursor.description else []

    def begin(self, wait: float) -> None:
        self.run(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL DateStyle = 'ISO'; "
            "SET LOCAL standard_conforming_strings = on; SET LOCAL default_statistics_target = 20; "
            f"SET LOCAL lock_timeout = {max(int(min(wait, 2e6) * 1000), 1)}; SET LOCAL search_path = {self.schema}"
        )

    def take_turn(self) -> None:
        """Publishers take turns. Readers are not held up: rows are only added and deleted."""
        self.run(f"SELECT pg_advisory_xact_lock(hashtext('basketql ' || {literal(self.schema_name)}))")

    def _relations(self) -> set[str]:
        """It has None for a schema that is there and empty."""
        tables = "pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid"
        return {
            name for (name,) in self.run(f"SELECT relname FROM {tables} WHERE nspname = {literal(self.schema_name)}")
        }

    def revision(self) -> str | None:
        version = f"SELECT max(version_num) FROM {self.schema}.{VERSION_TABLE}"
        return check_revision(self._relations(), lambda: self.run(version)[0][0], self.description)

    def upgrade(self) -> None:
        if (revision := self.revision()) != known_revisions()[-1]:
            from basketql.store.migrate import upgrade_script

            # A role may own a schema that was made for it, and have no right to make one.
            create = "" if self._relations() else f"CREATE SCHEMA {self.schema};\n"
            self.run(create + upgrade_script(self.schema, revision, for_postgres=True))

    def copy(self, run_id: int, contents: Mapping[str, str]) -> None:
        for table, select in contents.items():
            rows = f"(SELECT {run_id} AS run_id, * FROM (\n{select}\n))"
            columns = ", ".join(map(identifier, self.engine.session.columns(rows)))
            with self.engine.scratch_file(".csv") as path:
                self.engine.run(f"COPY {rows} TO {literal(path)} (FORMAT csv, HEADER false)")
            statement = f"COPY {self.schema}.{table} ({columns}) FROM STDIN (FORMAT csv)"
            if self.engine.session.show_sql:
                self.engine.session.show_sql(statement)
            with path.open("rb") as file, self.driver.cursor().copy(statement.encode()) as copy:
                while data := file.read(_BYTES_AT_A_TIME):
                    copy.write(data)
            path.unlink()
