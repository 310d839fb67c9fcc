"""Keeps lines, baskets and bitmaps on Spark, and everything that is counted from them in DuckDB.

A statement runs where its tables are. One that reads a table on Spark runs there, and the DuckDB tables that it names
are sent along. Subqueries that are marked `sent` or `gathered` cross in the one direction or the other.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from basketql.db.dialects import SPARK
from basketql.db.duckdb_engine import Engine, Table
from basketql.db.session import Row
from basketql.db.spark_session import SparkLink, open_spark, tuned
from basketql.db.templates import has_template

# Their results come to DuckDB. Those of any other template stay.
_GATHERED = {"encode/catalog", "encode/item_counts", "encode/segment_counts", "count/pairs/sieve"}
_SENT = re.compile(rf"{re.escape(SPARK.sent)}(.*?){re.escape(SPARK.end_sent)}", re.DOTALL)
_SUBQUERY = re.compile(rf"{re.escape(SPARK.gathered)}\((.*?)\){re.escape(SPARK.end)}", re.DOTALL)
_TABLE = re.compile(r"\bscratch\.(\w+)")
_TYPES = {"string": "VARCHAR", "int": "INTEGER", "timestamp_ntz": "TIMESTAMP", "timestamp": "TIMESTAMP WITH TIME ZONE"}


class SparkEngine(Engine):
    words = SPARK

    def __init__(self, local: Engine, spark: Any) -> None:
        super().__init__(local.session, local.folder, local.memory_bytes, local.threads)
        self.link = SparkLink(spark, local.session.show_sql)
        # Each table on Spark, with its checkpoint if it has one. And the DuckDB tables that have been sent.
        self._remote: dict[str, Any] = {}
        self._sent: set[str] = set()

    def render(self, template: str, /, **values: object) -> str:
        own = template + SPARK.suffix
        sql = super().render(own if has_template(own) else template, **values)
        return f"SELECT * FROM {SPARK.gathered}(\n{sql}\n){SPARK.end}" if template in _GATHERED else sql

    def _create(self, name: str, select: str) -> Table:
        select = self._gather(select)
        if not self._is_remote(select):
            return super()._create(name, select)
        return self.keep(name, self._for_spark(select), is_cut=True)

    def keep(self, name: str, sql: str, is_cut: bool) -> Table:
        """A table on Spark. With `is_cut`, its rows are computed now, and its lineage is cut."""

        def register(frame: Any) -> int:
            frame = frame.localCheckpoint(eager=False) if is_cut else frame
            self._remote[name] = frame if is_cut else None
            frame.createOrReplaceTempView(self._view(name))
            return int(frame.count()) if is_cut else 0

        return Table(f"scratch.{name}", self.link.fetch(sql, register), is_remote=True)

    def adopt(self, frame: Any) -> str:
        """The name in Spark of a view of the user's DataFrame."""
        self._sent.add("source")
        # Dropping a view of the very same plan would drop the caller's cache of it too.
        frame.where("true").createOrReplaceTempView(self._view("source"))
        return self._view("source")

    def run(self, sql: str) -> list[Row]:
        sql = self._gather(sql)
        if not self._is_remote(sql):
            return super().run(sql)
        return self.link.fetch(self._for_spark(sql), lambda frame: list(map(tuple, frame.collect())))

    def columns(self, relation: str) -> dict[str, str]:
        if not self._is_remote(relation):
            return super().columns(relation)
        return self.describe(self._for_spark(f"SELECT * FROM {relation}"))

    def describe(self, sql: str) -> dict[str, str]:
        """The types under DuckDB's names."""
        types = self.link.fetch(sql, lambda frame: frame.dtypes)
        return {
            name: "VARCHAR[]" if kind.startswith("array") else _TYPES.get(kind.split()[0], kind.upper())
            for name, kind in types
        }

    def interrupt(self) -> None:
        super().interrupt()
        self.link.interrupt()

    def _drop(self, names: list[str]) -> None:
        local = [name for name in names if name.removeprefix("scratch.") not in self._remote]
        for name in names:
            self._release(name.removeprefix("scratch."))
        if local:
            super()._drop(local)

    def release_all(self) -> None:
        for name in [*self._remote, *self._sent]:
            self._release(name)

    def _release(self, name: str) -> None:
        if name in self._remote or name in self._sent:
            self._sent.discard(name)
            frame = self._remote.pop(name, None)
            # Spark may be gone, and that must not hide the error that ended the run.
            with suppress(Exception):
                self.link.spark.catalog.dropTempView(self._view(name))
                # No public call frees a checkpoint. Spark Connect frees it when the DataFrame is collected as garbage.
                if frame is not None:
                    frame._jdf.queryExecution().logical().rdd().unpersist(True)

    def _view(self, name: str) -> str:
        return f"{self.link.tag}_{name}"

    def _is_remote(self, sql: str) -> bool:
        return any(name in self._remote for name in _TABLE.findall(sql))

    def _for_spark(self, sql: str) -> str:
        views = {select: f"sent_{n}" for n, select in enumerate(dict.fromkeys(_SENT.findall(sql)))}
        for select, name in views.items():
            self._send(name, select)
        sql = _SENT.sub(lambda match: self._view(views[match[1]]), sql)
        for name in set(_TABLE.findall(sql)) - self._remote.keys() - self._sent:
            self._send(name, f"SELECT *, rowid FROM scratch.{name}")
        return _TABLE.sub(lambda match: self._view(match[1]), sql)

    def _send(self, name: str, select: str) -> None:
        import pyarrow

        rows = self.session.fetch(select, lambda connection: connection.sql(select).to_arrow_table())
        # Spark would otherwise filter the keys for NULL, a row at a time on the driver.
        fields = [field.with_nullable(bool(rows[field.name].null_count)) for field in rows.schema]
        rows = rows.cast(pyarrow.schema(fields))
        self._sent.add(name)
        with self.link.errors():
            self.link.frame_of(rows).createOrReplaceTempView(self._view(name))

    def _gather(self, sql: str) -> str:
        def bring(match: re.Match[str]) -> str:
            if not self._is_remote(match[1]):
                return f"({match[1]})"
            rows = self.link.fetch(self._for_spark(match[1]), lambda frame: frame.toArrow())
            self.session.connection.register("arrived", rows)
            return str(self.create("gathered", "db/select", select="FROM arrived"))

        return _SUBQUERY.sub(bring, sql)


@contextmanager
def on_spark(local: Engine, spark: Any, uses_catalog: bool) -> Iterator[SparkEngine]:
    with open_spark(spark, local.memory_bytes, uses_catalog) as session, tuned(session):
        engine = SparkEngine(local, session)
        try:
            yield engine
        finally:
            engine.release_all()
