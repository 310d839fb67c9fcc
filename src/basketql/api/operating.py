"""`publish`, `runs`, `delete`, `diff` and `upgrade`: looking after stored runs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from basketql.api.delivering import deliver, is_set_aside_from
from basketql.api.listings import check_listing, finish_listing
from basketql.api.summary import RunLike, takes_summaries
from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.common.progress import Progress, logged
from basketql.common.results import Published
from basketql.db.databases import SECONDS_A_READER_WAITS, Location
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.session import ShowSql
from basketql.encode.workspace import open_engine_on
from basketql.options.settings import DEFAULT_ALPHA, DEFAULT_SCHEMA, DEFAULT_WAIT, Resources
from basketql.options.values import seconds, share, whole_number
from basketql.publishing.choice import find_target
from basketql.publishing.target import Target
from basketql.store.save import delete_run, store_of_runs
from basketql.store.schema import known_revisions
from basketql.store.store import exists, open_store, resolve_db
from basketql.store.stored_run import StoredRun, find_run
from basketql.store.writer import RunToSave
from basketql.use import diff as changes
from basketql.use import listings
from basketql.use.rows import Rows
from basketql.use.show.listings import Look, change_table, run_table


@takes_summaries
def publish(
    target: FilePath,
    *,
    run: RunLike = None,
    keep: int | None = None,
    spark: Any = None,
    wait: float = DEFAULT_WAIT,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Published:
    """Deliver a run to a database, a folder of Parquet files or another results file. `keep` defaults to the run's."""
    wait = seconds("wait", wait)
    chosen, db = find_target(target, schema, wait, has_spark=spark is not None), resolve_db(db)
    keep = None if keep is None else whole_number("keep", keep)
    resources = Resources(memory_limit, threads, temp_dir)
    with open_engine_on(spark, resources, show_sql, chosen.is_on_spark) as engine:
        with open_store(db, schema, engine.local.session, wait=wait) as store:
            copy = _copy_of(find_run(store, run), engine.local, keep)
        return deliver(engine, copy, chosen, logged(progress), is_set_aside_from(db, chosen))


def _copy_of(run: StoredRun, engine: DuckDBEngine, keep: int | None) -> RunToSave:
    [row] = run.records("stored_runs", columns="* EXCLUDE (run_id)")
    row |= {name: f"{value:%Y-%m-%d %H:%M:%S.%f}" for name, value in row.items() if isinstance(value, datetime)}
    tables = {table: run.bring_table(engine, table) for table in run.store.tables_of_runs() if table != "stored_runs"}
    contents = {name: f"SELECT * FROM {table}" for name, table in tables.items() if table.rows}
    return RunToSave(row, contents, keep or run.settings.get("keep"))


@takes_summaries
def delete(
    run: RunLike,
    *,
    target: FilePath | None = None,
    spark: Any = None,
    wait: float = DEFAULT_WAIT,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> int:
    """Remove one run from `db` or a `target`, by its id there, its UUID or a name that only it has. Returns the id."""
    wanted, wait = "" if run is None else run, seconds("wait", wait)
    if not (chosen := _optional_target(target, schema, wait, spark)):
        return delete_run(resolve_db(db), schema, wanted, wait)
    with open_engine_on(spark, Resources(), False, uses_metastore=True) as engine:
        return chosen.delete(engine, wanted)


def _optional_target(target: FilePath | None, schema: str, wait: float, spark: Any) -> Target | None:
    if target is None and spark is not None:
        raise InputError("--spark goes with --target spark:DATABASE.")
    return None if target is None else find_target(target, schema, wait, has_spark=spark is not None)


def runs(
    *,
    target: FilePath | None = None,
    spark: Any = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The runs of `db` or of a `target`, from the oldest."""
    check_listing(None, format, output)
    if chosen := _optional_target(target, schema, SECONDS_A_READER_WAITS, spark):
        with open_engine_on(spark, Resources(), False, uses_metastore=True) as engine:
            chosen.check_published(engine)
            db = store_of_runs(chosen.runs(engine), schema)
    db = resolve_db(db)
    with open_store(db, schema) as store:
        listing = listings.runs(store)
    return finish_listing(Rows(db, schema, listing, Look("run", run_table), []), format, output, raw)


@takes_summaries
def diff(
    old: RunLike = None,
    new: RunLike = None,
    *,
    name: str | None = None,
    alpha: float = DEFAULT_ALPHA,
    where: str | None = None,
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The rules that appeared, vanished or moved significantly. By default, between the last two runs of a name."""
    check_listing(limit, format, output)
    db = resolve_db(db)
    with open_store(db, schema) as store:
        first, second = changes.find_pair(store, old, new, name)
        listing = changes.changes(first, second, share("alpha", alpha), where, limit)
        listing.check(store)
        is_one_job = changes.are_of_one_job(first, second)
    notes = [
        f"From run {first.run_id} ({first.basket_count:,} baskets) to run {second.run_id} ({second.basket_count:,})."
    ]
    if differing := list(changes.differing_settings(first, second)):
        notes.append(f"The runs' settings differ, which may cause changes by itself: {'; '.join(differing)}.")
    if not is_one_job:
        notes.append(f"The runs seem to be of different data: {first.source}, and {second.source}.")
    if second.has_ranges:
        notes.append("Each run cuts numbers into ranges of its own, and a range whose ends moved is another item.")
    return finish_listing(
        Rows(db, schema, listing, Look("change", change_table), [first, second], limit, notes), format, output, raw
    )


@dataclass(frozen=True)
class Upgrade:
    """The store's revision before and after. `before` is None where there was no store."""

    before: str | None
    after: str


def upgrade(*, wait: float = DEFAULT_WAIT, db: Location | None = None, schema: str = DEFAULT_SCHEMA) -> Upgrade:
    """Bring the store's tables up to this release, or create them. `mine` does so by itself; reading never does."""
    db = resolve_db(db)
    is_new = not exists(db)
    with open_store(db, schema, write=True, wait=seconds("wait", wait)) as store, store.transaction():
        before = store.upgrade()
    return Upgrade(None if is_new else before, known_revisions()[-1])
