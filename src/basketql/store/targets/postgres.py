"""Publishes to PostgreSQL: the store's own tables and views, filled by COPY in one transaction."""

from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from basketql.engines.duckdb_engine import Engine
from basketql.engines.urls import parse_url
from basketql.errors import UnavailableError
from basketql.progress import COMMITTING, Progress
from basketql.quoting import identifier, literal
from basketql.store.revisions import VERSION_TABLE, known_revisions
from basketql.store.save import Delivery, Parcel, admit
from basketql.store.store import check_revision, stored_tables

if TYPE_CHECKING:
    import psycopg

_BYTES_AT_A_TIME = 2**20


def publish_to_postgres(
    engine: Engine, url: str, schema: str, parcel: Parcel, wait: float, progress: Progress
) -> Delivery:
    address = parse_url(url)
    with closing(address.connect()) as connection:
        import psycopg

        try:
            driver: Any = connection.connection.driver_connection
            publisher = _Publisher(engine, driver, schema, f'schema "{schema}" of {address}')
            publisher.begin(wait)
            delivery = admit(publisher.run, publisher.schema, parcel, publisher.copy, is_copy=True)
            if delivery.is_new:
                # Without statistics that know the new run, the planner takes it for one row and joins it in loops.
                publisher.run(f"ANALYZE {', '.join(f'{publisher.schema}.{table}' for table in stored_tables())}")
            progress(COMMITTING)
            driver.commit()
        except psycopg.Error as error:
            connection.invalidate()
            raise UnavailableError(
                f"Cannot publish to {address}: {address.cause(error).split(' CONTEXT:')[0]}"
            ) from None
    return delivery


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
        """Publishers take turns. Readers are not held up: rows are only added and deleted."""
        self.run(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL client_encoding = 'UTF8'; "
            "SET LOCAL standard_conforming_strings = on; SET LOCAL default_statistics_target = 20; "
            f"SET LOCAL lock_timeout = {max(int(min(wait, 2e6) * 1000), 1)}; SET LOCAL search_path = {self.schema}"
        )
        name = literal(self.schema_name)
        self.run(f"SELECT pg_advisory_xact_lock(hashtext('basketql ' || {name}))")
        present = self.run(
            f"SELECT relname FROM pg_namespace n LEFT JOIN pg_class ON relnamespace = n.oid WHERE nspname = {name}"
        )
        version = f"SELECT max(version_num) FROM {self.schema}.{VERSION_TABLE}"
        revision = check_revision({table for (table,) in present}, lambda: self.run(version)[0][0], self.description)
        if revision != known_revisions()[-1]:
            from basketql.store.migrate import upgrade_script

            # A role may own a schema that was made for it, and have no right to make one.
            create = "" if present else f"CREATE SCHEMA {self.schema};\n"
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
