"""Puts a run into a store in one transaction, and takes runs out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from basketql.common.progress import COMMITTING, Progress
from basketql.db.databases import Location, LockedError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.session import Session
from basketql.db.templates import render
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.store.retention import Admission, Entry, History, run_to_delete
from basketql.store.revisions import is_readable
from basketql.store.store import Store, check_writable, exists, open_store, stored_tables

RECOMMENDATIONS = "stored_recommendations"
RunSql = Callable[[str], list[tuple[Any, ...]]]
# Takes a run's id, and a SELECT for each table.
Insert = Callable[[int, Mapping[str, str]], None]


class Parcel(NamedTuple):
    """A run outside any store: its row of `runs`, and a SELECT in the engine for each table that gets rows."""

    run: Mapping[str, Any]
    contents: Mapping[str, str]
    keep: int | None
    # Whether it may not become the latest with under half the baskets of the present one.
    refuses_thin: bool = False

    def admission(self, history: History, run_id: int, is_copy: bool = True) -> Admission:
        baskets = self.run["basket_count"] + (self.run["holdout_basket_count"] or 0)
        new = Entry(run_id, *(self.run[name] for name in Entry._fields[1:-1]), baskets)  # type: ignore[call-arg]
        return history.admit(new, self.keep, is_copy, self.refuses_thin)

    def later_rows(self, admitted: Admission) -> str | None:
        """Recommendations are the one part of a run that is made later, and so may be new to a run that is there."""
        return self.contents.get(RECOMMENDATIONS) if admitted.run.run_uuid == self.run["run_uuid"] else None


def entries(run_sql: RunSql, runs: str) -> list[Entry]:
    """From a relation with the columns of `runs`, in any engine."""
    baskets = "basket_count + coalesce(holdout_basket_count, 0)"
    rows = run_sql(f"SELECT run_id, run_uuid, name, key, finished_at, {baskets} FROM {runs}")
    return [Entry(*row[:4], f"{row[4]:%Y-%m-%d %H:%M:%S.%f}", row[5]) for row in rows]  # type: ignore[call-arg]


def history_of(store: Store) -> History:
    options = [*("--db", str(store.database.path or "DB")), *schema_option(store.schema_name)]
    return History(entries(store.session.run, f"{store.schema}.stored_runs"), store.database.description, options)


def schema_option(schema: str) -> list[str]:
    return [] if schema == DEFAULT_SCHEMA else ["--schema", schema]


def admit(run_sql: RunSql, schema: str, history: History, parcel: Parcel, insert: Insert, is_copy: bool) -> Admission:
    """The same steps in DuckDB and PostgreSQL, in the caller's transaction."""
    [(last_id,)] = run_sql(f"SELECT last_run_id FROM {schema}.run_counter")
    admitted = parcel.admission(history, last_id + 1, is_copy)
    run_id = admitted.run.run_id
    if admitted.is_new:
        insert_run(run_sql, schema, parcel, run_id, insert)
    elif rows := parcel.later_rows(admitted):
        run_sql(f"DELETE FROM {schema}.{RECOMMENDATIONS} WHERE run_id = {run_id}")
        insert(run_id, {RECOMMENDATIONS: rows})
    delete_runs(run_sql, schema, admitted.dropped)
    return admitted


def insert_run(run_sql: RunSql, schema: str, parcel: Parcel, run_id: int, insert: Insert) -> None:
    run_sql(f"UPDATE {schema}.run_counter SET last_run_id = {run_id}")
    insert(run_id, parcel.contents)
    run_sql(render("store/insert_run", schema=schema, run={**parcel.run, "run_id": run_id}))


def delete_runs(run_sql: RunSql, schema: str, run_ids: Sequence[int]) -> None:
    for table in stored_tables() if run_ids else ():
        run_sql(f"DELETE FROM {schema}.{table} WHERE run_id IN ({', '.join(map(str, run_ids))})")


def save_run(
    engine: DuckDBEngine,
    db: Location,
    schema: str,
    parcel: Parcel,
    wait: float,
    progress: Progress,
    is_copy: bool = False,
) -> Admission:
    """With `is_copy`, the run comes from another store, and may be here already."""
    with (
        engine.saving(may_delete=bool(parcel.keep or parcel.run["key"])),
        open_store(db, schema, engine.session, write=True, wait=wait) as store,
        store.transaction(),
    ):
        store.upgrade()
        insert = partial(insert_rows, engine, store)
        admitted = admit(store.session.run, store.schema, history_of(store), parcel, insert, is_copy)
        progress(COMMITTING)
    return admitted


def stored_history(db: Location, schema: str, session: Session) -> History | None:
    """Also refuses before a long run what would be refused after it. None where there is nothing to tell yet."""
    check_writable(db, schema)
    # Whoever has the file now may be gone when the run is ready.
    if exists(db):
        with suppress(LockedError), open_store(db, schema, session, wait=0) as store:
            if (revision := store.revision()) and is_readable(revision):
                return history_of(store)
    return None


def delete_run(db: Location, schema: str, wanted: int | str, wait: float) -> int:
    with open_store(db, schema, write=exists(db), wait=wait) as store, store.transaction():
        store.check_readable()
        run_id = run_to_delete(history_of(store).runs, wanted, str(store))
        delete_runs(store.session.run, store.schema, [run_id])
    return run_id


def insert_rows(engine: DuckDBEngine, store: Store, run_id: int, contents: Mapping[str, str]) -> None:
    for table, select in contents.items():
        rows = f"SELECT * FROM {engine.through_file(select)}" if store.database.is_borrowed else select
        store.session.run(render("store/insert", schema=store.schema, table=table, run_id=run_id, select=rows))
