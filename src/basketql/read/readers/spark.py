"""Rows of a Spark table, query, Parquet path or DataFrame. They stay on Spark."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

lazy from pyspark.errors import AnalysisException
lazy from pyspark.sql import functions

from basketql.common.errors import InputError
from basketql.db.quoting import fragment
from basketql.db.spark_engine import SparkEngine
from basketql.db.spark_session import is_from_spark
from basketql.options.source import Pick, SourceOptions
from basketql.read.column_names import find_column
from basketql.read.readers.parquet import folder_keys, parquet_schemas
from basketql.read.readers.unsupported import refuse_table_folder, table_folder_error
from basketql.read.source import ROWS_SEARCHED_FOR_NEGATIVES, SAMPLE_ROWS, Narrowed, SqlSource


class SparkSource(SqlSource):
    engine: SparkEngine
    takes_every_option = False

    def __init__(self, engine: SparkEngine, location: Any, options: SourceOptions) -> None:
        super().__init__(engine, options, "Spark")
        with engine.link.errors():
            frame, name = self._open(engine.link.spark, location)
            # A view pins the list of a table's files, so that every scan reads the same.
            # Dropping one of the very same plan would drop the caller's cache of it too.
            self.relation = "" if frame is None else engine.view_of("source", frame.where("true"))
        self.description = f"{'the query' if options.query else name} on Spark"
        if options.query:
            named = f"WITH source AS (SELECT * FROM {self.relation}) " if self.relation else ""
            self.relation = f"({named}SELECT * FROM {fragment(options.query)})"
        self.columns = engine.columns(self.relation)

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
        return self._read_parquet(spark, path), path

    def _read_parquet(self, spark: Any, path: str) -> Any:
        refuse_table_folder([Path(path)] if os.path.isdir(path) else [])
        frame = spark.read.option("mergeSchema", True).parquet(path)
        files = frame.inputFiles()
        local = [Path(url2pathname(urlsplit(file).path)) for file in files if file.startswith("file:")]
        if local and all(map(os.path.exists, local)):
            refuse_table_folder([] if os.path.isfile(path) else [file.parent for file in local])
            self.file_schemas = parquet_schemas(self.engine.local, local, path)
        elif _has_delta_log(spark, path):
            raise table_folder_error(path, "a Delta")
        if not (keys := folder_keys(files) if files else []):
            return frame
        # Spark too lets a folder's name overwrite the file's own column.
        own = spark.read.options(mergeSchema=True, recursiveFileLookup=True).parquet(path)
        added = [key for key in keys if not find_column(own.columns, key)]
        if added == keys:
            return frame
        for key in filter(frame.columns.__contains__, added):
            # The folder's name is escaped once by its writer and once in the URL, and a plus in it is no space.
            escaped = functions.regexp_extract("_metadata.file_path", f"/{re.escape(key)}=([^/]*)/", 1)
            value = functions.url_decode(functions.url_decode(functions.regexp_replace(escaped, "[+]", "%252B")))
            own = own.withColumn(key, value.try_cast(frame.schema[key].dataType))
        return own

    def quote(self, column: str) -> str:
        return f"`{column.replace('`', '``')}`"

    def fault_in(self, select: str) -> str | None:
        try:
            self.engine.columns(f"(\n{select}\n)")
        except InputError as error:
            return str(error).removeprefix("Spark failed: ")
        return None

    def bring(self, rows: Narrowed, picks: Mapping[str, Pick], aliases: Sequence[str]) -> str:
        for alias, kind in self.engine.columns(f"(\n{rows.sql}\n)").items():
            pick = picks[alias]
            if kind.startswith("STRUCT"):
                raise InputError(
                    f"On Spark, --{pick.option} is not a struct. For a key of several parts, repeat --basket."
                )
            if kind == "VARCHAR" and not pick.is_identity and alias != "clock":
                raise InputError(
                    f'On Spark, --{pick.option} is not text. Convert "{pick.name}" with to_timestamp or CAST.'
                )
        return self.engine.link.fetch(rows.sql, lambda frame: self.engine.view_of("selected", frame))

    def read_sample(self) -> Sequence[Sequence[str]]:
        rows = self.engine.link.fetch(
            f"SELECT * FROM {self.relation} LIMIT {SAMPLE_ROWS}", lambda frame: frame.collect()
        )
        return [["" if value is None else str(value) for value in row] for row in rows]

    def has_negatives(self, column: str) -> bool:
        first = f"SELECT {self.quote(column)} AS n FROM {self.relation} LIMIT {ROWS_SEARCHED_FOR_NEGATIVES}"
        sql = f"SELECT 1 FROM ({first}) WHERE try_cast(n::STRING AS DOUBLE) < 0 LIMIT 1"
        return bool(self.engine.link.fetch(sql, lambda frame: frame.collect()))


def _has_delta_log(spark: Any, path: str) -> bool:
    """In a folder that only the cluster sees. Spark's Parquet reader passes over that log in silence."""
    folder = re.split(r"/[^/]*[*?=\[{]", path)[0]
    try:
        return bool(spark.read.format("binaryFile").load(f"{folder}/_delta_log/*.json").inputFiles())
    except AnalysisException:
        return False
