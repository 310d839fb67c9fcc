"""What is particular to Spark. The tests of other files that are marked `also_on_spark` run there too."""

import gc
import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import weakref
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet
import pytest
from helpers import SHOP, baskets_of, cli, lines_of, random_baskets, refusal, write_csv
from on_spark import mine_on_both, state_of

import basketql
from basketql.db import spark_engine
from basketql.db.spark_session import SparkLink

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


def test_times_with_a_zone_are_in_utc_also_in_the_hour_that_repeats(spark):
    rows = [(1, item, datetime(2024, 11, 3, 6, 30, tzinfo=UTC)) for item in "ab"]
    assert mine_on_both(spark, parquet("tid sku sold", rows), time="sold").last_time == "2024-11-03 06:30:00"


@pytest.mark.parametrize(("guest_lines", "aggregate"), [(9, "collect_list("), (1_200, "collect_set(")])
def test_placeholder_id_with_very_many_lines_is_gathered_as_a_set(spark, monkeypatch, guest_lines, aggregate):
    monkeypatch.setattr(spark_engine, "_MOST_ROWS_IN_A_LIST", 500)
    shown, lines = [], lines_of([*baskets_of("ab*400"), "abc" * (guest_lines // 3)])
    assert mine_on_both(spark, parquet("tid sku", lines), max_length=1, show_sql=shown.append).basket_count == 401
    assert any(aggregate in sql and "AS codes" in sql for sql in shown)


def test_item_in_every_basket_gives_no_task_more_than_its_share(spark):
    lines = spark.range(0, 600_000, 1, 6).selectExpr(
        "id div 6 AS tid", "if(id % 6 = 0, 'bag', pmod(hash(id), 12)::STRING) AS sku", "id div 6 % 2 AS store"
    )
    store = spark.sparkContext._jsc.sc().statusStore()

    def stages():
        spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
        found = store.stageList(None, False, False, spark.sparkContext._gateway.new_array(spark._jvm.double, 0), None)
        return {found.apply(n).stageId() for n in range(found.size())}

    before = stages()
    assert basketql.mine(lines, by="store", min_support=0.01).itemsets_by_size[4]
    heavy = 0
    for stage in stages() - before:
        tasks = store.taskList(stage, 0, 100)
        metrics = [tasks.apply(n).taskMetrics().get() for n in range(tasks.size())]
        rows = [task.shuffleReadMetrics().recordsRead() + task.inputMetrics().recordsRead() for task in metrics]
        if sum(rows) > 20_000:
            heavy += 1
            assert max(rows) < 0.4 * sum(rows), stage
    assert heavy >= 5


def test_callers_cache_and_settings_stay(spark):
    frame = spark.read.parquet(parquet("tid sku", lines_of(baskets_of("ab*2")))).cache()
    frame.createOrReplaceTempView("cached")
    frame.count()
    spark.conf.set("spark.sql.adaptive.advisoryPartitionSizeInBytes", "1m")
    before = state_of(spark)
    basketql.mine(frame, max_length=1)
    basketql.mine(spark, table="cached", max_length=1)
    assert (state_of(spark), spark.catalog.isCached("cached")) == (before, True)
    spark.conf.unset("spark.sql.adaptive.advisoryPartitionSizeInBytes")
    frame.unpersist(blocking=True)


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
        ({"customer": "tid", "item_name": "sku"}, basketql.InputError, "--item-name, --customer"),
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


def test_publishing_again_brings_a_lower_keep_and_recommendations_and_a_run_can_be_deleted(spark):
    def run_ids(view):
        return sorted({row.run_id for row in spark.table(f"again.{view}").collect()})

    for key in ("9", "10"):
        basketql.mine(SHOP, key=key, then="tonic")
        basketql.publish("spark:again", spark=spark)
    basketql.recommend(SHOP)
    assert basketql.publish("spark:again", spark=spark, keep=1).dropped_runs == [1]
    assert [run_ids(view) for view in ("runs", "rules", "latest_rules", "recommendations")] == [[2]] * 4
    basketql.delete(2, target="spark:again", spark=spark)
    assert (run_ids("latest_rules"), basketql.publish("spark:again", spark=spark).run_id) == ([], 3)


def test_floats_have_the_same_keys_as_in_duckdb(spark):
    skus = [4006381333931.0, 12345678.5, 0.0005, 100.0]
    mine_on_both(spark, parquet("tid sku", [(2e12, sku) for sku in skus]), max_length=1)
    assert {row["items"][0] for row in basketql.itemsets()} == {"4006381333931", "12345678.5", "0.0005", "100"}


def test_parquet_folders_are_read_as_in_duckdb(spark):
    for store in ("a b", "c"):
        Path(f"sales/store={store}/day=2026-03-01").mkdir(parents=True)
        os.rename(
            parquet("tid sku day", [(store, "x", date(2026, 2, 1))]), f"sales/store={store}/day=2026-03-01/a.parquet"
        )
    options = {"spark": spark, "max_length": 1}
    folder = str(Path("sales").absolute())
    summary = basketql.mine(folder, time="day", where="store = 'a b'", **options)
    assert (summary.basket_count, summary.last_time) == (1, "2026-02-01 00:00:00")
    os.rename(parquet("tid article day", [("d", "x", date(2026, 2, 1))]), "sales/store=c/day=2026-03-01/b.parquet")
    assert 'no column "sku"' in refusal(basketql.mine, folder, **options)
    Path("sales/_delta_log").mkdir()
    for source in (folder, f"{folder}/*/*/*.parquet"):
        assert "Delta" in refusal(basketql.mine, source, **options)


def test_file_that_cannot_be_read_is_worth_another_try(spark):
    frame = spark.read.parquet(file := parquet("tid sku", lines_of(baskets_of("ab*2"))))
    os.remove(file)
    assert "FAILED_READ_FILE" in refusal(basketql.mine, frame, kind=basketql.UnavailableError)


def test_session_without_a_time_zone_of_its_own_is_in_utc_for_the_run(spark):
    session = spark.newSession()
    session.conf.unset("spark.sql.session.timeZone")
    lines = "SELECT 1 AS tid, current_timezone() AS sku"
    basketql.mine(session, query=lines, max_length=1)
    assert ([row["items"] for row in basketql.itemsets()], session.conf.get("spark.sql.session.timeZone", None)) == (
        [["UTC"]],
        None,
    )


def test_dynamic_allocation_that_would_drop_checkpoints_is_refused(spark):
    session = spark.newSession()
    session.conf.set("spark.sql.legacy.setCommandRejectsSparkCoreConfs", "false")
    session.conf.set("spark.dynamicAllocation.enabled", "true")
    session.conf.set("spark.dynamicAllocation.cachedExecutorIdleTimeout", "60s")
    assert "dynamic allocation" in refusal(basketql.mine, session, query="SELECT 1 AS tid, 2 AS sku")


def test_rows_that_were_sent_are_let_go_though_the_command_turns_off_garbage_collection(spark):
    link, rows = SparkLink(spark, None), pa.table({"n": range(1_500_000)})
    gc.disable()
    try:
        frame = link.frame_of(rows)
        frame.count()
        in_java = weakref.ref(frame._jdf)
        del frame
        link.frame_of(rows[:1])
        assert in_java() is None
    finally:
        gc.enable()


def assert_shop_is_the_same_through(url):
    duckdb.execute(f"COPY (FROM '{SHOP}') TO 'shop.parquet'")
    done = cli("mine", Path("shop.parquet").absolute(), "--spark", url, "--json")
    assert json.loads(done.stdout)["source"].endswith("on Spark")
    basketql.mine("shop.parquet", db="plain.duckdb")
    assert basketql.rules().to_list() == basketql.rules(db="plain.duckdb").to_list() != []


def test_database_that_the_released_commit_published_takes_a_new_run_and_is_there_for_the_next_command(released):
    released("mine", write_csv("old.csv", baskets_of("abc*2")), "--key", 9)
    released("publish", "spark:shop", "--spark", "local[1]")
    basketql.mine(baskets_of("ab*2"), key=10, statistics=True)
    cli("publish", "spark:shop", "--spark", "local[1]")
    # Only the new run has the new column, and it has no findings.
    kept = "(expected_count IS NULL) = (run_id = 1) AND run_id NOT IN (SELECT run_id FROM shop.findings)"
    again = "--table shop.rules --name again --basket run_id --item rule_key --max-length 1 --json"
    summary = json.loads(cli("mine", "--spark", "local[1]", *again.split(), "--where", kept).stdout)
    assert (summary["basket_count"], summary["lines"]["used"]) == (2, 12 + 2)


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
    url = f"sc://127.0.0.1:{port}"
    assert "Cannot reach Spark" in cli("mine", "x.parquet", "--spark", url, status=4).stderr
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        try:
            assert_shop_is_the_same_through(url)
            # Nothing is frequent, so empty tables are sent.
            cli("mine", Path("shop.parquet").absolute(), "--spark", url, "--by", "store", "--min-count", 10**6)
        finally:
            server.communicate(b"\n")
