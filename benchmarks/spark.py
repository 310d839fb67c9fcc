"""Races basketql against MLlib's FPGrowth in one Spark session, from a table of lines to a table of rules.

pip install '.[spark]'
python benchmarks/spark.py LINES.parquet --min-count 370 --min-confidence 0.1
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession
from run import header, row

import basketql


def shuffled_bytes(spark: Any) -> int:
    """What the session has written for shuffles so far."""
    context = spark.sparkContext
    with urlopen(f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/executors") as answer:
        return sum(executor["totalShuffleWrite"] for executor in json.load(answer))


def with_basketql(spark: Any, options: argparse.Namespace, db: Path, is_shown: bool) -> int:
    last = [time.perf_counter(), shuffled_bytes(spark)]

    def show(step: basketql.Step) -> None:
        if step.done and is_shown:
            now = [time.perf_counter(), shuffled_bytes(spark)]
            row(step.stage, step.detail, now[0] - last[0], f"{(now[1] - last[1]) / 1e6:,.0f}")
            last[:] = now

    thresholds = {"min_count": options.min_count, "min_confidence": options.min_confidence, "max_consequent": 1}
    return basketql.mine(spark, table="lines", db=db, progress=show, memory_limit="4GB", **thresholds).rule_count


def with_mllib(spark: Any, options: argparse.Namespace) -> int:
    baskets = spark.sql("SELECT collect_set(item) AS items FROM lines GROUP BY basket_id").cache()
    support = (options.min_count - 0.5) / baskets.count()
    model = FPGrowth(minSupport=support, minConfidence=options.min_confidence, numPartitions=options.groups).fit(
        baskets
    )
    # Without this, the itemsets would be mined once for each side of the rules.
    itemsets = model.freqItemsets.cache()
    model.associationRules.write.mode("overwrite").saveAsTable("rules")
    for frame in (baskets, itemsets):
        frame.unpersist()
    return int(spark.table("rules").count())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", help="a Parquet file with basket_id and item")
    parser.add_argument("--min-count", type=int, required=True)
    parser.add_argument("--min-confidence", type=float, default=0.5)
    parser.add_argument("--master", default="local[2]")
    parser.add_argument("--memory", default="12g")
    parser.add_argument("--groups", type=int, default=16, help="the partitions of MLlib's trees")
    parser.add_argument("--only", choices=["basketql", "mllib"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = {"driver.memory": options.memory, "driver.host": "127.0.0.1", "sql.shuffle.partitions": "16"}
        settings |= {"sql.warehouse.dir": folder, "ui.showConsoleProgress": "false", "log.level": "ERROR"}
        spark = (
            SparkSession.builder.master(options.master)
            .config(map={f"spark.{k}": v for k, v in settings.items()})
            .getOrCreate()
        )
        racers = {
            "basketql": lambda chosen, is_shown: with_basketql(spark, chosen, Path(folder, "rules.duckdb"), is_shown),
            "mllib": lambda chosen, is_shown: with_mllib(spark, chosen),
        }
        racers = {name: race for name, race in racers.items() if options.only in (None, name)}
        # Once off the clock, so that neither pays for loading Spark's classes.
        spark.range(4_000).selectExpr("id div 4 AS basket_id", "id % 8 AS item").createOrReplaceTempView("lines")
        for race in racers.values():
            race(argparse.Namespace(**vars(options) | {"min_count": 10}), False)
        spark.read.parquet(options.lines).createOrReplaceTempView("lines")
        header("step", "result", "seconds", "shuffled MB")
        for name, race in racers.items():
            start, before = time.perf_counter(), shuffled_bytes(spark)
            rules = race(options, True)
            row(name, f"{rules:,} rules", time.perf_counter() - start, f"{(shuffled_bytes(spark) - before) / 1e6:,.0f}")
        spark.stop()


if __name__ == "__main__":
    main()
