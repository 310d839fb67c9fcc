"""Rows of a Spark table, query, Parquet path or DataFrame. They stay on Spark."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from basketql.engines.spark_engine import SparkEngine
from basketql.engines.spark_session import is_from_spark
from basketql.errors import InputError
from basketql.quoting import fragment
from basketql.sources.options import Pick, SourceOptions
from basketql.sources.source import ROWS_SEARCHED_FOR_NEGATIVES, SAMPLE_ROWS, SqlSource
from basketql.templates import render


class SparkSource(SqlSource):
    engine: SparkEngine

    def __init__(self, engine: SparkEngine, location: Any, options: SourceOptions) -> None:
        super().__init__(engine, options, "Spark")
        with engine.link.errors():
            frame, name = self._open(engine.link.spark, location)
            # A view pins the list of a table's files, so that every scan reads the same.
            self.relation = "" if frame is None else engine.adopt(frame)
        self.description = f"{'the query' if options.query else name} on Spark"
        if options.query:
            named = f"WITH source AS (SELECT * FROM {self.relation}) " if self.relation else ""
            self.relation = f"({named}SELECT * FROM {fragment(options.query)})"
        self.columns = engine.describe(f"SELECT * FROM {self.relation}")

    def _open(self, spark: Any, location: Any) -> tuple[Any, str]:
        table = self.options.table
        if location is None or location is spark:
            if table is None and self.options.query is None:
                raise InputError("Name the order lines on Spark with --table or --query, or as a Parquet path.")
            return table and spark.table(table), str(table)
        self.options.refuse(["table"], "The source is not Spark's catalog")
        if is_from_spark(location):
            return location, "the DataFrame"
        path = os.fspath(location) if isinstance(location, str | os.PathLike) else ""
        if not path or path == "-" or path.lower().endswith((".csv", ".tsv", ".gz", ".jsonl", ".xlsx", ".duckdb")):
            raise InputError("With --spark, a source is a Parquet path, --table, --query or a Spark DataFrame.")
        return spark.read.option("mergeSchema", True).parquet(path), path

    def quote(self, column: str) -> str:
        return f"`{column.replace('`', '``')}`"

    def fault_in(self, select: str) -> str | None:
        try:
            self.engine.describe(select)
        except InputError as error:
            return str(error).removeprefix("Spark failed: ")
        return None

    def select(self, picks: Mapping[str, Pick]) -> str:
        expressions = {alias: self.expression(pick) for alias, pick in picks.items()}
        sql = render("sources/select", relation=self.relation, expressions=expressions, where=self.condition())
        for alias, kind in self.engine.describe(sql).items():
            pick = picks[alias]
            if kind.startswith("STRUCT"):
                raise InputError(
                    f"On Spark, --{pick.option} is not a struct. For a key of several parts, repeat --basket."
                )
            if kind == "VARCHAR" and not pick.is_identity and alias != "clock":
                raise InputError(
                    f'On Spark, --{pick.option} is not text. Convert "{pick.name}" with to_timestamp or CAST.'
                )
        return str(self.engine.keep("selected", sql, is_cut=False))

    def sample(self) -> Sequence[Sequence[str]]:
        rows = self.engine.link.fetch(
            f"SELECT * FROM {self.relation} LIMIT {SAMPLE_ROWS}", lambda frame: frame.collect()
        )
        return [["" if value is None else str(value) for value in row] for row in rows]

    def has_negatives(self, column: str) -> bool:
        first = f"SELECT {self.quote(column)} AS n FROM {self.relation} LIMIT {ROWS_SEARCHED_FOR_NEGATIVES}"
        sql = f"SELECT 1 FROM ({first}) WHERE try_cast(n::STRING AS DOUBLE) < 0 LIMIT 1"
        return bool(self.engine.link.fetch(sql, lambda frame: frame.collect()))
