"""Runs a test a second time with `basketql.mine` on Spark, and holds each of its runs against DuckDB's."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from blank_store import blank_store
from helpers import fill

import basketql
from basketql.store.views import VIEWS

# The tests that have many cases run only some of them on Spark, where the smallest run takes seconds.
WANTS_EVERY_CASE = bool(os.environ.get("BASKETQL_EVERY_CASE_ON_SPARK"))
_mine = basketql.mine
_files = count()
_OF_ONE_RUN = ("run_id", "run_uuid", "source", "seconds", "finished_at", "settings")


def also_on_spark(cases=None):
    """`cases` is how many of a parametrized test's cases to run there, evenly spread."""
    return lambda test: pytest.mark.usefixtures("engine")(pytest.mark.spark_cases(cases)(test))


def state_of(spark):
    """Settings, views and cached tables."""
    views = spark._jsparkSession.sessionState().catalog().getTempViewNames().mkString(" ").split()
    return dict(spark.conf.getAll), sorted(views), spark.sparkContext._jsc.getPersistentRDDs().size()


def mine_on_both(spark, source=None, *, table=None, db="basketql.duckdb", **options):
    """Spark's run goes to `db`. Its counts, measures, summary or refusal must be those of DuckDB's."""
    file, reference, before = _as_parquet(source, table, db), blank_store(), state_of(spark)
    try:
        expected = _mine(file, db=reference, **options)
    except basketql.BasketqlError as error:
        expected = error
    if isinstance(expected, Exception):
        with pytest.raises(type(expected)) as refused:
            _mine(file, db=db, spark=spark, **options)
        assert (str(refused.value).replace(" on Spark", ""), state_of(spark)) == (str(expected), before)
        raise refused.value
    found = _mine(file, db=db, spark=spark, **options)
    assert found.source.endswith("on Spark")
    assert state_of(spark) == before
    assert replace(found, **{name: value for name, value in vars(expected).items() if name in _OF_ONE_RUN}) == expected
    if isinstance(db, str):
        with duckdb.connect(db, read_only=True) as connection:
            assert stored_rows(connection, found.run_id) == stored_rows(reference, 1)
    else:
        assert stored_rows(db, found.run_id) == stored_rows(reference, 1)
    return found


def _as_parquet(source, table, db):
    if isinstance(source, str):
        return source
    if isinstance(source, pd.DataFrame):
        lines = duckdb.connect().from_df(source)
    else:
        lines = db.table(table) if table else fill(duckdb.connect(), source).table("lines")
    file = str(Path(f"lines{next(_files)}.parquet").absolute())
    lines.write_parquet(file)
    return file


def stored_rows(db, run_id):
    """Each view's rows, as one list for each itemset or rule. Their ids depend on the batches of the plan."""
    found = {}
    for name in [*(view.table.name for view in VIEWS), "stored_top_pairs"]:
        columns = db.table(f"mining.{name}").columns
        if "run_id" in columns and not name.startswith("latest_") and name != "rule_history":
            kept = ", ".join(
                f'"{column}"' for column in columns if not column.endswith("_id") and column not in _OF_ONE_RUN
            )
            key = next((column for column in ("rule_id", "itemset_id") if column in columns), "run_id")
            rows = f"SELECT list_sort(list(row({kept}))) FROM mining.{name} WHERE run_id = {run_id} GROUP BY {key}"
            found[name] = db.execute(f"{rows} ORDER BY 1").fetchall()
    return found
