"""Saves a run in one transaction."""

from collections.abc import Mapping

from basketql.engines.databases import Location
from basketql.engines.duckdb_engine import Engine
from basketql.progress import COMMITTING, Progress
from basketql.quoting import literal
from basketql.store.store import Store, open_store
from basketql.templates import render

RunValues = Mapping[str, str | int | float | None]


def save_run(
    engine: Engine, db: Location, schema: str, run: RunValues, contents: Mapping[str, str], progress: Progress
) -> int:
    """Store a row of `runs` and, for each table in `contents`, the rows of its SELECT. Returns the run's id."""
    engine.prepare_to_save()
    with open_store(db, schema, engine.session, write=True) as store, store.transaction():
        store.upgrade()
        [(run_id,)] = store.session.run(
            f"UPDATE {store.schema}.run_counter SET last_run_id = last_run_id + 1 RETURNING last_run_id"
        )
        insert_rows(engine, store, run_id, contents)
        store.session.run(render("store/insert_run", schema=store.schema, run={"run_id": run_id, **run}))
        progress(COMMITTING)
    return int(run_id)


def insert_rows(engine: Engine, store: Store, run_id: int, contents: Mapping[str, str]) -> None:
    for table, select in contents.items():
        rows = through_file(engine, select) if store.database.is_borrowed else select
        store.session.run(render("store/insert", schema=store.schema, table=table, run_id=run_id, select=rows))


def through_file(engine: Engine, select: str) -> str:
    """The same rows for a connection to another DuckDB instance."""
    with engine.scratch_file(".parquet") as file:
        engine.run(f"COPY (\n{select}\n) TO {literal(file)} (FORMAT parquet)")
    return f"SELECT * FROM read_parquet({literal(file)}, hive_partitioning = false)"
