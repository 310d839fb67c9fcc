"""Publishes to a Spark database. Each relation is a view of the whole runs in a table that is partitioned by run."""

from collections.abc import Callable
from typing import Any

from basketql.engines.spark_engine import SparkEngine
from basketql.errors import InputError
from basketql.progress import COMMITTING, Progress
from basketql.store.retention import Entry, already_there, displaced, newest_first
from basketql.store.save import Delivery, Parcel
from basketql.store.targets.relations import as_relations

# Spark's driver has 1 GB by default, and holds several copies of what it is sent.
_BYTES_AT_A_TIME = 32_000_000
_ROWS_IN_A_BATCH = 10_000
_WITH_LATEST = ("rules", "itemsets", "segment_rules", "segment_itemsets")


def publish_to_spark(engine: SparkEngine, database: str, parcel: Parcel, progress: Progress) -> Delivery:
    def run(sql: str) -> list[Any]:
        return engine.link.fetch(sql, lambda frame: list(frame.collect()))

    run(f"CREATE DATABASE IF NOT EXISTS {database}")
    present = {row.tableName for row in run(f"SHOW TABLES IN {database}") if not row.isTemporary}
    known = _known_runs(run, database) if "stored_runs" in present else []
    if there := already_there(known, parcel.entry(0)):
        return Delivery(there.run_id, False, [])
    new = parcel.entry(max((entry.run_id for entry in known), default=0) + 1)
    relations = as_relations(engine, parcel, new.run_id)
    views = [*relations, *(f"latest_{name}" for name in _WITH_LATEST)]
    if "stored_runs" not in present and (taken := sorted(present.intersection(views))):
        raise InputError(
            f"{database} holds tables that basketql did not make: {', '.join(taken)}. Name another database."
        )

    for name, select in relations.items():
        if f"stored_{name}" in present:
            # What a publish that was killed may have left.
            run(f"ALTER TABLE {database}.stored_{name} DROP IF EXISTS PARTITION (run_id = {new.run_id})")
        if name == "runs":
            progress(COMMITTING)
        _append(engine, select, f"{database}.stored_{name}", is_new=f"stored_{name}" not in present)
    dropped = displaced(known, new, parcel.keep)
    staying = newest_first([new, *(entry for entry in known if entry.run_id not in dropped)])
    latest = ", ".join(str(entry.run_id) for entry in {entry.name: entry for entry in reversed(staying)}.values())
    for name in _WITH_LATEST:
        rows = f"{database}.stored_{name} AS r JOIN {database}.stored_runs AS run ON run.run_id = r.run_id"
        select = f"SELECT run.name, r.* FROM {rows} WHERE r.run_id IN ({latest})"
        run(f"{'ALTER' if f'latest_{name}' in present else 'CREATE'} VIEW {database}.latest_{name} AS {select}")
    for name in reversed(relations):
        if name not in present:
            whole = f"run_id IN (SELECT run_id FROM {database}.stored_runs)"
            run(f"CREATE VIEW {database}.{name} AS SELECT * FROM {database}.stored_{name} WHERE {whole}")
        for run_id in dropped:
            run(f"ALTER TABLE {database}.stored_{name} DROP IF EXISTS PARTITION (run_id = {run_id})")
    return Delivery(new.run_id, True, dropped)


def _known_runs(run: Callable[[str], list[Any]], database: str) -> list[Entry]:
    finished_at = "date_format(finished_at, 'yyyy-MM-dd HH:mm:ss.SSSSSS')"
    return [
        Entry(*row) for row in run(f"SELECT run_id, run_uuid, name, key, {finished_at} FROM {database}.stored_runs")
    ]


def _append(engine: SparkEngine, select: str, table: str, is_new: bool) -> None:
    import pyarrow

    reader = engine.session.connection.sql(select).to_arrow_reader(_ROWS_IN_A_BATCH)
    batches: list[Any] = []

    def write() -> None:
        with engine.link.errors():
            frame = engine.link.frame_of(pyarrow.Table.from_batches(batches, reader.schema))
            # Each batch would otherwise be a file of its own.
            frame.coalesce(2).write.partitionBy("run_id").mode("append").saveAsTable(table)
        batches.clear()

    for batch in reader:
        batches.append(batch)
        if sum(batch.nbytes for batch in batches) >= _BYTES_AT_A_TIME:
            write()
    if batches or is_new:
        write()
