"""Puts a run into a store in one transaction, and takes runs out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from basketql.common.progress import COMMITTING, Progress
from basketql.db.databases import Location, LockedError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import identifier
from basketql.db.session import Session, connect
from basketql.db.templates import render
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.store.blank import creation_script
from basketql.store.retention import Entry, History
from basketql.store.schema import RunSql, is_readable, stored_tables
from basketql.store.store import Store, check_folder, check_schema_name, exists, open_store
from basketql.store.writer import RECOMMENDATIONS, RunToSave, Writer


@dataclass
class StoreWriter(Writer):
    """Changes a store's tables in the caller's transaction, in DuckDB or PostgreSQL."""

    run_sql: RunSql
    schema: str
    history: History
    # Takes a table, a run's id, and a SELECT in the engine.
    insert: Callable[[str, int, str], None]

    def last_run_id(self) -> int:
        return int(self.run_sql(f"SELECT * FROM {self.schema}.run_counter")[0][0])

    def add(self, run: RunToSave, run_id: int) -> None:
        self.run_sql(f"UPDATE {self.schema}.run_counter SET last_run_id = {run_id}")
        self.add_contents(run, run_id)
        self.run_sql(render("store/insert_run", schema=self.schema, run={**run.row, "run_id": run_id}))

    def add_contents(self, run: RunToSave, run_id: int) -> None:
        for table, select in run.contents.items():
            self.insert(table, run_id, select)

    def replace_recommendations(self, run: RunToSave, run_id: int) -> None:
        delete_rows(self.run_sql, self.schema, [run_id], RECOMMENDATIONS)
        self.insert(RECOMMENDATIONS, run_id, run.contents[RECOMMENDATIONS])

    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        delete_rows(self.run_sql, self.schema, dropped, *stored_tables())


def delete_rows(run_sql: RunSql, schema: str, run_ids: Sequence[int], *tables: str) -> None:
    for table in tables if run_ids else ():
        run_sql(f"DELETE FROM {schema}.{table} WHERE run_id IN ({', '.join(map(str, run_ids))})")


def insert_rows(engine: DuckDBEngine, store: Store, table: str, run_id: int, select: str) -> None:
    rows = render("store/with_run_id", run_id=run_id, rows=store.reach(engine, select))
    store.session.run(f"INSERT INTO {store.schema}.{table} BY NAME\n{rows}")


def writer_of(engine: DuckDBEngine, store: Store) -> StoreWriter:
    store.upgrade()
    return StoreWriter(store.session.run, store.schema, history_of(store), partial(insert_rows, engine, store))


@contextmanager
def writing(
    engine: DuckDBEngine, db: Location, schema: str, wait: float, progress: Progress, may_delete: bool = True
) -> Iterator[Store]:
    """What the block writes is committed whole or not at all."""
    with (
        engine.saving(may_delete),
        open_store(db, schema, engine.session, write=True, wait=wait) as store,
        store.transaction(),
    ):
        yield store
        progress(COMMITTING)


def entries(run_sql: RunSql, runs: str) -> list[Entry]:
    """From a relation with the columns of `runs`, in any engine."""
    return as_entries(run_sql(render("store/entries", runs=runs)))


def as_entries(rows: Iterable[Iterable[Any]]) -> list[Entry]:
    return [row._replace(finished_at=f"{row.finished_at:%Y-%m-%d %H:%M:%S.%f}") for row in map(Entry._make, rows)]


def history_of(store: Store) -> History:
    options = [*("--db", str(store.database.path or "DB")), *schema_option(store.schema_name)]
    return History(entries(store.session.run, f"{store.schema}.stored_runs"), store.database.description, options)


def schema_option(schema: str) -> list[str]:
    return [] if schema == DEFAULT_SCHEMA else ["--schema", schema]


def stored_history(db: Location, schema: str, session: Session) -> History | None:
    """Also refuses before a long run what would be refused after it. None where there is nothing to tell yet."""
    check_schema_name(schema)
    check_folder(db)
    # Whoever has the file now may be gone when the run is ready.
    if exists(db):
        with suppress(LockedError), open_store(db, schema, session, wait=0) as store:
            if is_readable(store.revision()):
                return history_of(store)
    return None


def store_of_runs(runs: Sequence[Mapping[str, Any]], schema: str) -> Location:
    """A store in memory that has only these rows of `runs`, to list them like any other."""
    connection = connect(temp_directory="")
    quoted = identifier("memory", schema)
    connection.execute(creation_script(quoted, has_comments=False))
    for run in runs:
        connection.execute(render("store/insert_run", schema=quoted, run=run))
    return connection


def delete_run(db: Location, schema: str, wanted: int | str, wait: float) -> int:
    """It needs no engine, and so no room for scratch files."""
    with open_store(db, schema, write=exists(db), wait=wait) as store, store.transaction():
        store.check_readable()
        run_id = history_of(store)._replace(place=str(store)).run_to_delete(wanted)
        delete_rows(store.session.run, store.schema, [run_id], *store.tables_of_runs())
    return run_id
