"""Races basketql against MLlib's FPGrowth in one Spark session, from a table of lines to a table of rules.

pip install '.[spark]'
python benchmarks/spark.py LINES.parquet --min-count 370 --min-confidence 0.1
"""

import argparse
import json
import math
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from threading import Timer
from typing import Any, NamedTuple
from urllib.request import urlopen

import duckdb
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession
from run import header, row

import basketql

# MLlib serializes a tree for each partition of the baskets, and large trees are slower than many small ones.
LINES_IN_A_PARTITION = 50_000
ANSWER = "SELECT count(*), coalesce(sum(confidence), 0), coalesce(sum(lift), 0) FROM {}"


class Lap(NamedTuple):
    seconds: float
    megabytes: float


class Race:
    def __init__(self, spark: Any, options: argparse.Namespace, folder: Path) -> None:
        self.spark = spark
        self.options = options
        self.db = folder / "rules.duckdb"
        self.partitions = math.ceil(spark.table("lines").count() / LINES_IN_A_PARTITION)
        self.steps: list[tuple[basketql.Step, Lap]] = []

    def clock(self) -> Callable[[], Lap]:
        """Each call gives the time and the shuffle writes since the last."""
        last = [time.perf_counter(), self._shuffled_bytes()]

        def lap() -> Lap:
            before, last[:] = last.copy(), (time.perf_counter(), self._shuffled_bytes())
            return Lap(last[0] - before[0], (last[1] - before[1]) / 1e6)

        return lap

    def _shuffled_bytes(self) -> int:
        context = self.spark.sparkContext
        with urlopen(f"{context.uiWebUrl}/api/v1/applications/{context.applicationId}/executors") as answer:
            return sum(executor["totalShuffleWrite"] for executor in json.load(answer))

    def basketql(self) -> None:
        self.db.unlink(missing_ok=True)
        self.steps, lap = [], self.clock()
        basketql.mine(
            self.spark,
            table="lines",
            min_count=self.options.min_count,
            min_confidence=self.options.min_confidence,
            max_consequent=1,
            db=self.db,
            publish="spark:results" if self.options.publish else None,
            progress=lambda step: self.steps.append((step, lap())) if step.done else None,
            memory_limit="4GB",
        )

    def mllib(self) -> None:
        grouped = (
            f"SELECT /*+ REPARTITION({self.partitions}) */ collect_set(item) AS items FROM lines GROUP BY basket_id"
        )
        baskets = self.spark.sql(grouped).cache()
        support = (self.options.min_count - 0.5) / baskets.count()
        miner = FPGrowth(
            minSupport=support, minConfidence=self.options.min_confidence, numPartitions=self.options.groups
        )
        model = miner.fit(baskets)
        # Without this, the itemsets would be mined once for each side of the rules.
        model.freqItemsets.cache()
        model.associationRules.write.mode("overwrite").saveAsTable("rules")
        self.spark.catalog.clearCache()

    def timed(self, racer: str) -> Lap | None:
        """None if it was stopped at the limit."""
        stop = Timer(self.options.limit, self.spark.sparkContext.cancelAllJobs)
        lap = self.clock()
        stop.start()
        try:
            getattr(self, racer)()
        except Exception:
            if lap().seconds < self.options.limit:
                raise
            return None
        finally:
            stop.cancel()
        return lap()

    def answer(self, racer: str) -> tuple[float, ...]:
        if racer == "mllib":
            return tuple(self.spark.sql(ANSWER.format("rules")).first())
        with duckdb.connect(self.db) as db:
            return db.execute(ANSWER.format("mining.rules")).fetchall()[0]


def run(race: Race, racers: list[str]) -> None:
    """The racers take turns."""
    laps: dict[str, list[Lap]] = {racer: [] for racer in racers}
    stopped = set()
    for racer in racers * race.options.runs:
        if racer not in stopped:
            lap = race.timed(racer)
            laps[racer].append(lap) if lap else stopped.add(racer)
    header("step of the last run", "result", "seconds", "shuffled MB")
    for step, lap in race.steps:
        row(step.stage, step.detail, lap.seconds, f"{lap.megabytes:,.0f}")
    header("racer", "rules", "median seconds", "each run", "shuffled MB")
    answers = {racer: race.answer(racer) for racer in racers if racer not in stopped}
    for racer, (rules, *_) in answers.items():
        seconds = [lap.seconds for lap in laps[racer]]
        each = ", ".join(f"{value:.1f}" for value in seconds)
        row(racer, f"{rules:,}", statistics.median(seconds), each, f"{laps[racer][-1].megabytes:,.0f}")
    for racer in stopped:
        row(racer, "", f"stopped after {race.options.limit}", "", "")
    if not all(math.isclose(min(values), max(values)) for values in zip(*answers.values(), strict=True)):
        raise SystemExit(f"The rules differ in their number, confidence or lift: {answers}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", help="a Parquet file with basket_id and item")
    parser.add_argument("--min-count", type=int, required=True)
    parser.add_argument("--min-confidence", type=float, default=0.5)
    parser.add_argument("--master", default="local[2]")
    parser.add_argument("--memory", default="12g")
    parser.add_argument("--groups", type=int, default=2, help="the partitions of MLlib's trees")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--limit", type=int, default=600, help="the seconds that a run may take")
    parser.add_argument("--publish", action="store_true", help="basketql also writes all its tables to Spark")
    parser.add_argument("--only", choices=["basketql", "mllib"])
    options = parser.parse_args()
    racers = [options.only] if options.only else ["basketql", "mllib"]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"driver.memory": options.memory, "driver.host": "127.0.0.1", "sql.shuffle.partitions": "16"}
        settings |= {"sql.warehouse.dir": folder, "ui.showConsoleProgress": "false", "log.level": "OFF"}
        builder = SparkSession.builder.master(options.master)
        with builder.config(map={f"spark.{name}": value for name, value in settings.items()}).getOrCreate() as spark:
            # Once off the clock, so that neither pays for loading Spark's classes.
            spark.range(4_000).selectExpr("id div 4 AS basket_id", "id % 7 AS item").createOrReplaceTempView("lines")
            warm_up = Race(spark, argparse.Namespace(**vars(options) | {"min_count": 10}), Path(folder))
            for racer in racers:
                warm_up.timed(racer)
            spark.read.parquet(options.lines).createOrReplaceTempView("lines")
            run(Race(spark, options, Path(folder)), racers)


if __name__ == "__main__":
    main()
