"""The engine-independent cases on real Spark, each against DuckDB's result, and what is particular to Spark."""

import json
import os
import random
import shutil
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
from naive import naive_mine
from test_against_naive_miner import random_baskets

import basketql
from basketql.mining import plan
from basketql.store.views import VIEWS

if not shutil.which("java") and not os.environ.get("BASKETQL_TEST_EVERYTHING"):
    pytest.skip("Spark needs Java 17, and there is no java on the PATH", allow_module_level=True)

pytestmark = pytest.mark.xdist_group("spark")
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.session.timeZone": "Asia/Tokyo",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


def state_of(spark):
    cached = spark.sparkContext._jsc.getPersistentRDDs().size()
    return dict(spark.conf.getAll), sorted(table.name for table in spark.catalog.listTables()), cached


def parquet(columns, rows):
    pyarrow.parquet.write_table(
        pa.table(dict(zip(columns.split(), zip(*rows, strict=True), strict=True))), "lines.parquet"
    )
    return str(Path("lines.parquet").absolute())


def everything_in(db):
    names = [view.table.name for view in VIEWS if view.table.name not in ("runs", "rule_history")]
    runs = db.execute("SELECT * EXCLUDE (run_uuid, finished_at, source, settings) FROM mining.runs").fetchall()
    return runs, {
        name: db.execute(f"FROM mining.{name} ORDER BY ALL").fetchall() for name in [*names, "stored_top_pairs"]
    }


def assert_same_on_both(spark, file, **options):
    """Ids, counts, measures and the account of the lines."""
    ours, theirs, before = duckdb.connect(), duckdb.connect(), state_of(spark)
    expected, found = basketql.mine(file, db=ours, **options), basketql.mine(file, db=theirs, spark=spark, **options)
    assert everything_in(theirs) == everything_in(ours)
    assert (found.best_rules, found.hints, found.warnings) == (expected.best_rules, expected.hints, expected.warnings)
    assert state_of(spark) == before
    return found


CASES = {
    "a support of 7 in 100": ("ab*7 c*93", {"min_support": 0.07}),
    "an item in every basket, and on two lines": ("abb*3 ac*2 abcd*2 a", {"min_count": 1, "min_confidence": 0}),
    "twins": ("abcde*3 abc*2 ab a*4 cde*2 bcf*2", {"min_count": 2, "max_antecedent": 2, "min_lift": 1.1}),
    "nothing frequent": ("ab*12 cd*88 e*900", {"min_support": 0.95}),
    "top": ("ab*50 cd*40 ef*3", {"top": 3}),
}


@pytest.mark.parametrize("case", CASES)
def test_cases_are_the_same_on_both_engines(spark, case):
    spelled, options = CASES[case]
    assert_same_on_both(spark, parquet("basket_id item", lines_of(baskets_of(spelled))), **options)


@pytest.mark.parametrize(("count", "in_a_task"), [(1_300, 10_000), (1_300, 200)])
def test_many_words_and_slices_equal_duckdb_and_the_naive_miner(spark, monkeypatch, count, in_a_task):
    monkeypatch.setattr(plan, "_BASKETS_IN_A_TASK", in_a_task)
    chance = random.Random(count)
    baskets = [
        [*basket, *"z" * ("a" in basket), f"rare{chance.randrange(60)}"]
        for basket in random_baskets(count, 1, "abcdef")
    ]
    found = assert_same_on_both(spark, parquet("basket_id item", lines_of(baskets)), min_count=12, statistics=True)
    assert (found.itemset_count, found.rule_count) == tuple(
        map(len, naive_mine(baskets, min_count=12, min_confidence=0.5))
    )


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
    found = assert_same_on_both(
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
        ({"max_itemsets": 100}, basketql.LimitError, "max-itemsets"),
        ({"max_rules": 100}, basketql.LimitError, "max-rules"),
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
