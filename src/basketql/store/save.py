"""Puts a run into a store in one transaction, and takes runs out."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from basketql.engines.databases import Location
from basketql.engines.duckdb_engine import Engine
from basketql.progress import COMMITTING, Progress
from basketql.store.retention import Entry, already_there, displaced
from basketql.store.store import Store, open_store, stored_tables
from basketql.templates import render

RECOMMENDATIONS = "stored_recommendations"
RunSql = Callable[[str], list[tuple[Any, ...]]]


class Parcel(NamedTuple):
    """A run outside any store: its row of `runs`, and a SELECT in the engine for each table that gets rows."""

    run: Mapping[str, Any]
    contents: Mapping[str, str]
    keep: int | None

    def entry(self, run_id: int) -> Entry:
        return Entry(run_id, *(self.run[name] for name in Entry._fields[1:]))


class Delivery(NamedTuple):
    run_id: int
    is_new: bool
    dropped_runs: Sequence[int]


def admit(
    run_sql: RunSql, schema: str, parcel: Parcel, insert: Callable[[int, Mapping[str, str]], None], is_copy: bool
) -> Delivery:
    """The same steps in DuckDB and PostgreSQL, in the caller's transaction. `insert` gets an id and contents."""
    rows = run_sql(f"SELECT run_id, run_uuid, name, key, finished_at FROM {schema}.stored_runs")
    known = [Entry(*row[:4], f"{row[4]:%Y-%m-%d %H:%M:%S.%f}") for row in rows]  # type: ignore[call-arg]
    if is_copy and (there := already_there(known, parcel.entry(0))):
        # Recommendations are the one part of a run that is made later.
        if there.run_uuid == parcel.run["run_uuid"] and (rows_now := parcel.contents.get(RECOMMENDATIONS)):
            run_sql(f"DELETE FROM {schema}.{RECOMMENDATIONS} WHERE run_id = {there.run_id}")
            insert(there.run_id, {RECOMMENDATIONS: rows_now})
        dropped = displaced(known, there, parcel.keep)
        delete_runs(run_sql, schema, dropped)
        return Delivery(there.run_id, False, dropped)
    [(run_id,)] = run_sql(f"UPDATE {schema}.run_counter SET last_run_id = last_run_id + 1 RETURNING last_run_id")
    insert(run_id, parcel.contents)
    run_sql(render("store/insert_run", schema=schema, run={**parcel.run, "run_id": run_id}))
    dropped = displaced(known, parcel.entry(run_id), parcel.keep)
    delete_runs(run_sql, schema, dropped)
    return Delivery(run_id, True, dropped)


def delete_runs(run_sql: RunSql, schema: str, run_ids: Sequence[int]) -> None:
    for table in stored_tables() if run_ids else ():
        run_sql(f"DELETE FROM {schema}.{table} WHERE run_id IN ({', '.join(map(str, run_ids))})")


def save_run(
    engine: Engine, db: Location, schema: str, parcel: Parcel, wait: float, progress: Progress, is_copy: bool = False
) -> Delivery:
    """With `is_copy`, the run comes from another store, and may be here already."""
    engine.prepare_to_save(may_delete=bool(parcel.keep or parcel.run["key"]))
    with open_store(db, schema, engine.session, write=True, wait=wait) as store, store.transaction():
        store.upgrade()
        delivery = admit(
            store.session.run,
            store.schema,
            parcel,
            partial(insert_rows, engine, store),
            is_copy,
        )
        progress(COMMITTING)
    return delivery


def insert_rows(engine: Engine, store: Store, run_id: int, contents: Mapping[str, str]) -> None:
    for table, select in contents.items():
        rows = f"SELECT * FROM {engine.through_file(select)}" if store.database.is_borrowed else select
        store.session.run(render("store/insert", schema=store.schema, table=table, run_id=run_id, select=rows))
