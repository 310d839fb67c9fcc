"""Publishes to a Spark database. Each relation is a view of the whole runs in a table that is partitioned by run."""

from collections.abc import Iterable, Sequence
from typing import Any

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.duckdb_engine import Engine
from basketql.db.spark_engine import SparkEngine
from basketql.publishing.relations import RELATIONS, as_relations
from basketql.publishing.target import Target
from basketql.store.retention import Admission, Entry, History, latest_runs, run_to_delete
from basketql.store.save import Parcel, entries

# Spark's driver has 1 GB by default, and holds several copies of what it is sent.
_BYTES_AT_A_TIME = 32_000_000
_ROWS_IN_A_BATCH = 10_000
_WITH_LATEST = ("rules", "itemsets", "segment_rules", "segment_itemsets")
# These have no partitions to drop, and delete rows instead.
_TABLE_FORMATS = ("delta", "iceberg", "hudi")
_LAST_ID = "basketql.last_run_id"


class SparkDatabase(Target):
    @property
    def in_commands(self) -> list[str]:
        return [self.name, "--spark", "URL"]

    def history(self, engine: Engine) -> History:
        return self._history(_Tables(engine, self.location).runs)

    def deliver(self, engine: Engine, parcel: Parcel, progress: Progress) -> Admission:
        tables = _Tables(engine, self.location)
        admitted = parcel.admission(self._history(tables.runs), tables.last_run_id() + 1)
        run = admitted.run
        if admitted.is_new:
            tables.run(f"CREATE DATABASE IF NOT EXISTS {self.location}")
            for name, select in as_relations(engine, parcel, run.run_id).items():
                if name == "runs":
                    progress(COMMITTING)
                tables.write(name, run.run_id, select)
        elif parcel.later_rows(admitted):
            tables.write("recommendations", run.run_id, as_relations(engine, parcel, run.run_id)["recommendations"])
        # A publish that was killed may have left the views behind its run, so they are set even if nothing is new.
        tables.keep_only({run, *tables.runs}, admitted.dropped)
        return admitted

    def delete(self, engine: Engine, wanted: int | str) -> int:
        tables = _Tables(engine, self.location)
        run_id = run_to_delete(tables.runs, wanted, self.name)
        tables.run(
            f"ALTER TABLE {self.location}.stored_runs SET TBLPROPERTIES ('{_LAST_ID}' = '{tables.last_run_id()}')"
        )
        tables.keep_only(tables.runs, [run_id])
        return run_id


class _Tables:
    def __init__(self, engine: Engine, database: str) -> None:
        assert isinstance(engine, SparkEngine)
        self.engine = engine
        self.database = database
        with engine.link.errors():
            is_there = engine.link.spark.catalog.databaseExists(database)
        listed = self.run(f"SHOW TABLES IN {database}") if is_there else []
        self.present = {row.tableName for row in listed if not row.isTemporary}
        self.runs = entries(self.run, f"{database}.stored_runs") if "stored_runs" in self.present else []
        views = [*RELATIONS, *(f"latest_{name}" for name in _WITH_LATEST)]
        if "stored_runs" not in self.present and (taken := sorted(self.present.intersection(views))):
            raise InputError(
                f"{database} holds tables that basketql did not make: {', '.join(taken)}. Name another database."
            )

    def run(self, sql: str) -> list[Any]:
        return self.engine.link.fetch(sql, lambda frame: list(frame.collect()))

    def last_run_id(self) -> int:
        """A deleted run's id is not used again."""
        properties = (
            self.run(f"SHOW TBLPROPERTIES {self.database}.stored_runs") if "stored_runs" in self.present else []
        )
        return max([int(dict(properties).get(_LAST_ID, 0)), *(run.run_id for run in self.runs)])

    def write(self, name: str, run_id: int, select: str) -> None:
        """In place of the run's earlier rows, or of what a publish that was killed has left."""
        is_new = f"stored_{name}" not in self.present
        if not is_new:
            self._remove(name, run_id)
        _append(self.engine, select, f"{self.database}.stored_{name}", is_new)

    def keep_only(self, runs: Iterable[Entry], dropped: Sequence[int]) -> None:
        database = self.database
        staying = latest_runs(run for run in runs if run.run_id not in dropped)
        latest = ", ".join(str(run.run_id) for run in staying.values()) or "NULL"
        for name in _WITH_LATEST:
            rows = f"{database}.stored_{name} AS r JOIN {database}.stored_runs AS run ON run.run_id = r.run_id"
            select = f"SELECT run.name, r.* FROM {rows} WHERE r.run_id IN ({latest})"
            self.run(
                f"{'ALTER' if f'latest_{name}' in self.present else 'CREATE'} VIEW {database}.latest_{name} AS {select}"
            )
        for name in reversed(RELATIONS):
            if name not in self.present:
                whole = f"run_id IN (SELECT run_id FROM {database}.stored_runs)"
                self.run(f"CREATE VIEW {database}.{name} AS SELECT * FROM {database}.stored_{name} WHERE {whole}")
            for run_id in dropped:
                self._remove(name, run_id)

    def _remove(self, name: str, run_id: int) -> None:
        table = f"{self.database}.stored_{name}"
        facts = {fact: value for fact, value, *_ in self.run(f"DESCRIBE TABLE EXTENDED {table}")}
        if str(facts.get("Provider")).lower() in _TABLE_FORMATS:
            self.run(f"DELETE FROM {table} WHERE run_id = {run_id}")
        else:
            self.run(f"ALTER TABLE {table} DROP IF EXISTS PARTITION (run_id = {run_id})")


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
