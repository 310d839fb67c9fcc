"""What is particular to Spark. The tests of other files that are marked `also_on_spark` run there too."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
from datetime import datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet
import pytest
from helpers import SHOP, baskets_of, cli, lines_of
from on_spark import mine_on_both, state_of
from test_against_naive_miner import random_baskets

import basketql

pytestmark = [pytest.mark.xdist_group("spark"), pytest.mark.usefixtures("java")]


def parquet(columns, rows):
    pyarrow.parquet.write_table(
        pa.table(dict(zip(columns.split(), zip(*rows, strict=True), strict=True))), "lines.parquet"
    )
    return str(Path("lines.parquet").absolute())


def test_keys_quantities_windows_and_segments_together(spark):
    chance, rows = random.Random(1), []
    for number, basket in enumerate(random_baskets(500, 2, ["it's", "a\\b", "007", "7", "牛奶", None])):
        store, start = (
            chance.choice(["1", "12", "1|", "\\", None]),
            datetime(2026, 1, 1, 23, 59) + timedelta(number % 90),
        )
        for minute, item in enumerate(basket + basket[:1]):
            rows.append((store, number, item, chance.choice([1, 1, 0.1, -0.1, -1]), start + timedelta(minutes=minute)))
    options = {"basket": ["store", "receipt"], "quantity": "qty", "time": "sold", "last": "70d", "by": "month(sold)"}
    found = mine_on_both(
        spark,
        parquet("store receipt sku qty sold", rows),
        min_count=3,
        max_basket_size=4,
        max_length=3,
        kinds=True,
        **options,
    )
    assert min(found.segments.rule_count, found.lines.voided, found.lines.outside_window, found.large_baskets) > 0


def test_table_query_and_dataframe(spark):
    frame = spark.read.parquet(parquet("tid sku", lines_of(baskets_of("ab*20 c*30"))))
    frame.createOrReplaceTempView("sales")
    runs = [
        basketql.mine(frame, significant=True),
        basketql.mine(spark, table="sales", where="sku <> 'scratch.x'"),
        basketql.mine(query="SELECT tid AS b, upper(sku) AS i FROM sales", spark=spark),
    ]
    assert [(run.basket_count, run.rule_count) for run in runs] == [(50, 2)] * 3


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"folds": 3, "item_name": "sku"}, basketql.InputError, "--item-name, --folds"),
        ({"where": "price > 1"}, basketql.InputError, "--where.*price"),
        ({"item": "sku::INT"}, basketql.InputError, "cannot be cast"),
        ({"by": "sku"}, basketql.InputError, "disagree"),
    ],
)
def test_errors_are_named_and_leave_the_session_as_it_was(spark, options, error, message):
    before = state_of(spark)
    with pytest.raises(error, match=message):
        basketql.mine(parquet("tid sku", lines_of(baskets_of("abcdefg*2"))), spark=spark, **options)
    assert state_of(spark) == before


def test_interrupt_cancels_the_job_and_releases_what_was_cached(spark):
    frame = spark.read.parquet(parquet("tid sku", lines_of(baskets_of("abcdefg*2"))))
    endless = spark.range(10**12).selectExpr("id AS tid", "id % 7 AS sku")
    before = state_of(spark)

    def stop_at_level_3(step):
        if step.stage == "Level 3":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        basketql.mine(frame, progress=stop_at_level_3)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        basketql.mine(endless)
    signal.signal(signal.SIGINT, handler)
    assert (state_of(spark), spark.range(3).count()) == (before, 3)


def test_publishing_to_a_spark_database_follows_key_and_keep(spark):
    for key in "121":
        basketql.mine(baskets_of("ab*2" if key == "1" else "abc*2"), key=key, keep=2)
        assert basketql.publish("spark:shop", run=basketql.runs().to_list()[-1]["run_id"], spark=spark).is_new
    assert not basketql.publish("spark:shop", spark=spark).is_new
    counts = "SELECT run_id, count(*) FROM shop.{} GROUP BY 1 ORDER BY 1"
    assert [list(map(tuple, spark.sql(counts.format(name)).collect())) for name in ("rules", "latest_rules")] == [
        [(2, 12), (3, 2)],
        [(2, 12)],
    ]


def assert_shop_is_the_same_through(url):
    duckdb.execute(f"COPY (FROM '{SHOP}') TO 'shop.parquet'")
    done = cli("mine", Path("shop.parquet").absolute(), "--spark", url, "--json")
    assert json.loads(done.stdout)["source"].endswith("on Spark")
    basketql.mine("shop.parquet", db="plain.duckdb")
    assert basketql.rules().to_list() == basketql.rules(db="plain.duckdb").to_list() != []


def test_separate_executors():
    assert_shop_is_the_same_through("local-cluster[2,1,1024]")


def test_spark_connect():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(port),
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "3",
    }
    script = f"""
from pyspark.sql import SparkSession
with SparkSession.builder.master('local[2]').config(map={settings}).getOrCreate():
    print(flush=True)
    input()"""
    assert "Cannot reach Spark" in cli("mine", "x.parquet", "--spark", f"sc://127.0.0.1:{port}", status=4).stderr
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        try:
            assert_shop_is_the_same_through(f"sc://127.0.0.1:{port}")
        finally:
            server.communicate(b"\n")
