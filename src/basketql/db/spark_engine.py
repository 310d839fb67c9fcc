"""The engine that keeps lines, baskets and bitmaps on Spark. Its tables are temporary views of checkpoints."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

lazy import pyarrow

from basketql.db.dialects import SPARK
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine, Rowset, Table
from basketql.db.session import Row
from basketql.db.spark_session import SparkLink, open_spark, tuned

# What one task can hold.
_MOST_ROWS_IN_A_LIST = 2_000_000
_TYPES = {"string": "VARCHAR", "int": "INTEGER", "timestamp_ntz": "TIMESTAMP", "timestamp": "TIMESTAMP WITH TIME ZONE"}


class SparkEngine(Engine):
    dialect = SPARK

    def __init__(self, local: DuckDBEngine, spark: Any) -> None:
        super().__init__()
        self.local = local
        self.link = SparkLink(spark, local.session.show_sql)
        # Each view, with its checkpoint if it has one.
        self._views: dict[str, Any] = {}

    def run(self, sql: str) -> list[Row]:
        return self.link.fetch(sql, lambda frame: list(map(tuple, frame.collect())))

    def columns(self, relation: str) -> dict[str, str]:
        types = self.link.fetch(f"SELECT * FROM {relation}", lambda frame: frame.dtypes)
        return {
            name: "VARCHAR[]" if kind.startswith("array") else _TYPES.get(kind.split()[0], kind.upper())
            for name, kind in types
        }

    def send(self, rows: Rowset) -> Rowset:
        select = f"SELECT * FROM {rows}"
        table = self.local.session.fetch(select, lambda connection: connection.sql(select).to_arrow_table())
        # Spark would otherwise filter the keys for NULL, a row at a time on the driver.
        fields = [field.with_nullable(bool(table[field.name].null_count)) for field in table.schema]
        with self.link.errors():
            return self.view_of("sent", self.link.frame_of(table.cast(pyarrow.schema(fields))))

    def gather(self, template: str, /, **values: object) -> Rowset:
        rows = self.link.fetch(self.render(template, **values), lambda frame: frame.toArrow())
        self.local.session.connection.register("arrived", rows)
        return self.local.copy("gathered", "arrived")

    def batches_for(self, size_in_bytes: int) -> int:
        return 1

    def has_group_too_large(self, rows: str, row_count: int, key: str) -> bool:
        if row_count < _MOST_ROWS_IN_A_LIST:
            return False
        (most,) = self.row("db/largest_group", rows=rows, key=key, one_in=math.ceil(_MOST_ROWS_IN_A_LIST / 100))
        return bool(most >= _MOST_ROWS_IN_A_LIST)

    def view_of(self, name: str, frame: Any) -> str:
        view = self._register(self._names.next(name), frame, checkpoint=None)
        self._tables.append(view)
        return view

    def _create(self, name: str, select: str) -> Table:
        def compute(frame: Any) -> Table:
            frame = frame.localCheckpoint(eager=False)
            return Table(self._register(name, frame, checkpoint=frame), int(frame.count()))

        return self.link.fetch(select, compute)

    def _register(self, name: str, frame: Any, checkpoint: Any) -> str:
        view = f"{self.link.tag}_{name}"
        self._views[view] = checkpoint
        frame.createOrReplaceTempView(view)
        return view

    def _drop(self, names: list[str]) -> None:
        for name in filter(self._views.__contains__, names):
            checkpoint = self._views.pop(name)
            # Spark may be gone, and that must not hide the error that ended the run.
            with suppress(Exception):
                self.link.spark.catalog.dropTempView(name)
                # No public call frees a checkpoint. Spark Connect frees it when the DataFrame is collected as garbage.
                if checkpoint is not None:
                    checkpoint._jdf.queryExecution().logical().rdd().unpersist(True)

    def drop_all(self) -> None:
        self._drop(list(self._views))


@contextmanager
def on_spark(local: DuckDBEngine, spark: Any, uses_metastore: bool) -> Iterator[SparkEngine]:
    with open_spark(spark, local.memory_bytes, uses_metastore) as session, tuned(session):
        engine = SparkEngine(local, session)
        try:
            yield engine
        finally:
            engine.drop_all()
