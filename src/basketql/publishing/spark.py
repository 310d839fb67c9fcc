"""Publishes to a Spark database. Each relation is a view of the whole runs in a table that is partitioned by run."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

lazy import pyarrow

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.engine import Engine
from basketql.db.spark_engine import SparkEngine
from basketql.db.templates import render
from basketql.publishing.target import RELATIONS, WITH_LATEST, Target, as_relations
from basketql.store.retention import Entry, History, latest_runs
from basketql.store.save import entries
from basketql.store.writer import RunToSave, Writer

# Spark's driver has 1 GB by default, and holds several copies of what it is sent.
_BYTES_AT_A_TIME = 32_000_000
_ROWS_IN_A_BATCH = 10_000
# These have no partitions to drop, and delete rows instead.
_TABLE_FORMATS = ("delta", "iceberg", "hudi")
_LAST_ID = "basketql.last_run_id"


class SparkDatabase(Target):
    is_on_spark = True

    @property
    def in_commands(self) -> list[str]:
        return [self.name, "--spark", "URL"]

    def history(self, engine: Engine) -> History:
        return _Tables(engine, self, lambda step: None).history

    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        tables = _Tables(engine, self, lambda step: None)
        return (
            [row.asDict() for row in tables.run(f"SELECT * FROM {self.location}.stored_runs")]
            if tables.has_runs
            else []
        )

    def writer(self, engine: Engine, progress: Progress) -> nullcontext[Writer]:
        return nullcontext(_Tables(engine, self, progress))


class _Tables(Writer):
    def __init__(self, engine: Engine, target: Target, progress: Progress) -> None:
        assert isinstance(engine, SparkEngine)
        self.engine = engine
        self.database = database = target.location
        self.progress = progress
        with engine.link.errors():
            is_there = engine.link.spark.catalog.databaseExists(database)
        listed = self.run(f"SHOW TABLES IN {database}") if is_there else []
        self.present = {row.tableName for row in listed if not row.isTemporary}
        self.has_runs = "stored_runs" in self.present
        self.history = target.history_of(entries(self.run, f"{database}.stored_runs") if self.has_runs else [])
        views = {name: name for name in RELATIONS} | {f"latest_{name}": name for name in WITH_LATEST}
        ours = {view for view, name in views.items() if self.has_runs and f"stored_{name}" in self.present}
        if taken := sorted(self.present.intersection(views) - ours):
            raise InputError(
                f"{database} holds tables that basketql did not make: {', '.join(taken)}. Name another database."
            )

    def run(self, sql: str) -> list[Any]:
        return self.engine.link.fetch(sql, lambda frame: list(frame.collect()))

    def last_run_id(self) -> int:
        properties = self.run(f"SHOW TBLPROPERTIES {self.database}.stored_runs") if self.has_runs else []
        return max([int(dict(properties).get(_LAST_ID, 0)), *(run.run_id for run in self.history.runs)])

    def add(self, run: RunToSave, run_id: int) -> None:
        self.run(f"CREATE DATABASE IF NOT EXISTS {self.database}")
        for name, select in as_relations(self.engine.local, run, run_id).items():
            if name == "runs":
                self.progress(COMMITTING)
            self._write(name, run_id, select)

    def replace_recommendations(self, run: RunToSave, run_id: int) -> None:
        self._write("recommendations", run_id, as_relations(self.engine.local, run, run_id)["recommendations"])

    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        database = self.database
        if dropped and all(run.run_id < max(dropped) for run in staying):
            self.run(f"ALTER TABLE {database}.stored_runs SET TBLPROPERTIES ('{_LAST_ID}' = '{self.last_run_id()}')")
        # A publish that was killed may have left the views behind its run, so they are set even if nothing is new.
        latest = [run.run_id for run in latest_runs(staying).values()]
        # An older release's database gets its new tables with the next new run.
        names = [name for name in reversed(RELATIONS) if f"stored_{name}" in self.present]
        for name in filter(WITH_LATEST.__contains__, names):
            self._set_view(f"latest_{name}", "publishing/spark_latest", name=name, run_ids=latest)
        for name in names:
            self._set_view(name, "publishing/spark_whole_runs", name=name)
            for run_id in dropped:
                self._remove(name, run_id)

    def _set_view(self, view: str, template: str, /, **values: object) -> None:
        """A view keeps the columns that it was made with."""
        verb, select = "ALTER" if view in self.present else "CREATE", render(template, database=self.database, **values)
        self.run(f"{verb} VIEW {self.database}.{view} AS\n{select}")

    def _write(self, name: str, run_id: int, select: str) -> None:
        """In place of the run's earlier rows, or of what a publish that was killed has left."""
        table, is_new = f"{self.database}.stored_{name}", f"stored_{name}" not in self.present
        if not is_new:
            self._remove(name, run_id)
            self._add_new_columns(table, select)
        _append(self.engine, select, table, is_new)
        self.present.add(f"stored_{name}")

    def _add_new_columns(self, table: str, select: str) -> None:
        present, wanted = self.engine.columns(table), self.engine.local.columns(f"({select})")
        if new := [
            f"{name} {kind.replace('VARCHAR', 'STRING')}" for name, kind in wanted.items() if name not in present
        ]:
            self.run(f"ALTER TABLE {table} ADD COLUMNS ({', '.join(new)})")

    def _remove(self, name: str, run_id: int) -> None:
        table = f"{self.database}.stored_{name}"
        facts = {fact: value for fact, value, *_ in self.run(f"DESCRIBE TABLE EXTENDED {table}")}
        if str(facts.get("Provider")).lower() in _TABLE_FORMATS:
            self.run(f"DELETE FROM {table} WHERE run_id = {run_id}")
        else:
            self.run(f"ALTER TABLE {table} DROP IF EXISTS PARTITION (run_id = {run_id})")


def _append(engine: SparkEngine, select: str, table: str, is_new: bool) -> None:
    reader = engine.local.session.connection.sql(select).to_arrow_reader(_ROWS_IN_A_BATCH)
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
