"""Sources behind a SQLAlchemy URL: a real PostgreSQL server, and SQLite."""

import signal
import sqlite3
import subprocess
import time
import traceback
from contextlib import closing
from pathlib import Path

import duckdb
import psycopg
import pytest
from helpers import COMMAND, cli, lines_of, mine_source, query
from naive import naive_mine
from postgres_server import PASSWORD, run_sql

import basketql

BASKETS = [
    ["milk", "a,b", 'say "hi"'],
    ["milk", "007", "7"],
    ["two\nlines", "NULL", "\\N", "100%", "牛奶"],
    ["Milk"],
    [],
]
TABLE = 'CREATE TABLE "Order Lines" (order_id BIGINT, sku TEXT, "Share %" INTEGER)'


@pytest.fixture(params=["postgres", "sqlite"])
def url(request):
    lines = [(*line, 1) for line in lines_of(BASKETS)]
    if request.param == "sqlite":
        with closing(sqlite3.connect("shop.sqlite")) as db, db:
            db.execute(TABLE)
            db.executemany('INSERT INTO "Order Lines" VALUES (?, ?, ?)', lines)
        return "sqlite:///shop.sqlite"
    url = request.getfixturevalue("postgres")
    with psycopg.connect(url) as db:
        db.execute(TABLE)
        db.cursor().executemany('INSERT INTO "Order Lines" VALUES (%s, %s, %s)', lines)
    return url


@pytest.mark.parametrize(
    "options",
    [
        {"table": "order lines"},
        {"table": "Order Lines", "basket": ["ORDER_ID", "share %"], "item": "sku || ''", "quantity": "Share %"},
        {"table": "Order Lines", "where": "sku LIKE '%' OR ':name' <> '' -- all"},
        {"query": 'SELECT order_id AS b, sku AS i FROM "Order Lines" WHERE 7 % 2 = 1; '},
    ],
)
def test_warehouse_gives_the_baskets_of_a_clean_table(url, options):
    assert mine_source(url, **options).found == naive_mine(BASKETS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "--table or --query.*Order Lines"),
        ({"table": "order line"}, 'Did you mean "Order Lines"'),
        ({"table": '"Order Lines" WHERE 1 = 1'}, "no table or view"),
        ({"table": "Order Lines", "item": "skuu"}, "Try --item sku"),
        ({"table": "Order Lines", "where": "price > 1"}, "--where.*price"),
        ({"table": "Order Lines", "where": "1 = 0"}, "no rows"),
        ({"query": "SELECT * FROM missing"}, "missing"),
        ({"query": 'DELETE FROM "Order Lines" RETURNING *'}, "Cannot read"),
        (
            {"query": 'SELECT 1, 2) a; COMMIT; DELETE FROM "Order Lines"; COMMIT; SELECT * FROM ((SELECT 1'},
            "Cannot read",
        ),
        ({"table": "Order Lines", "separator": ";"}, "Leave out --separator"),
    ],
)
def test_mistakes_are_named_and_change_nothing(url, options, message):
    with pytest.raises(basketql.InputError, match=message):
        mine_source(url, **options)
    assert mine_source(url, table="Order Lines").summary.basket_count == len(BASKETS)


def test_missing_sqlite_file_is_not_made():
    with pytest.raises(basketql.InputError, match="no SQLite file"):
        mine_source("sqlite:///typo.db", table="lines")
    assert not Path("typo.db").exists()


def test_sqlite_column_of_mixed_types_loses_nothing():
    with closing(sqlite3.connect("shop.sqlite")) as db, db:
        db.executescript("CREATE TABLE t (tid, sku); INSERT INTO t VALUES (1, 7), (1, '007'), ('x', 1.5), ('x', x'ff')")
    assert mine_source("shop.sqlite", table="t").found == naive_mine([["7", "007"], ["1.5", "ff"]])


def test_only_needed_columns_are_read_and_where_runs_in_a_read_only_transaction(postgres):
    run_sql(
        postgres,
        "CREATE SCHEMA sales; CREATE SEQUENCE s",
        "CREATE VIEW sales.lines AS SELECT i / 2 AS tid, i % 2 AS sku, i / 0 AS quantity FROM generate_series(0, 9) i",
    )
    where = "current_setting('transaction_read_only') = 'on' AND tid < 3"
    assert mine_source(postgres, table="sales.lines", where=where).found == naive_mine(["01"] * 3)
    with pytest.raises(basketql.InputError, match="read-only"):
        mine_source(postgres, table="sales.lines", item="nextval('s')")
    with pytest.raises(basketql.InputError, match="division by zero"):
        mine_source(postgres, query="SELECT i, 1 / (50000 - i) AS j FROM generate_series(1, 50000) i")


def test_postgres_types_arrive_whole(postgres):
    run_sql(
        postgres,
        "CREATE TABLE t (tid NUMERIC, sku CHAR(5), skus TEXT[], price NUMERIC(6, 2), n NUMERIC, day DATE, ok BOOLEAN)",
        "INSERT INTO t SELECT 1e30 + i, 'a', '{\"x,y\", NULL, z}', 1.1, 2.5, '2026-01-02', true "
        "FROM generate_series(1, 2) i",
    )
    assert mine_source(postgres, table="t", layout="baskets").found == naive_mine([["x,y", "z"]] * 2)
    basketql.load(postgres, table="t", into="t")
    [(*values, day, ok)] = query("basketql.duckdb", "FROM t ORDER BY basket_id LIMIT 1")
    assert list(map(str, values)) == [str(10**30 + 1), "a", "['x,y', None, 'z']", "1.10", "2.5"]
    assert (day.isoformat(), ok) == ("2026-01-02", True)


def test_password_reaches_no_message_and_no_store(postgres):
    run_sql(postgres, "CREATE TABLE t AS SELECT 1 AS tid, 2 AS sku")
    in_options = postgres.replace(":s3cret%2Fhunter2", "") + f"?password={PASSWORD}"
    shown = [cli("mine", url, "--table", "t", "--show-sql", "--json") for url in (postgres, in_options)]
    wrong = {
        postgres + "x": 2,
        postgres.replace("hunter2", "hunter2x"): 2,
        postgres.replace("s3cret", "x@s3cret"): 2,
        postgres.replace("postgresql", "postgresq"): 2,
        postgres.replace("://", ":/"): 2,
        "host=127.0.0.1 password=hunter2": 2,
    }
    shown += [cli("mine", url, "--table", "t", status=status) for url, status in wrong.items()]
    shown += [
        cli("mine", "--table", postgres, status=2),
        cli("rules", postgres, status=2),
        cli("runs", "--format", "csv"),
    ]
    with pytest.raises(basketql.InputError) as raised:
        basketql.mine(postgres + "x", table="t")
    texts = [done.stdout + done.stderr for done in shown] + traceback.format_exception(raised.value)
    assert [text for text in texts if "hunter2" in text] == []


def start_slow_read(url):
    slow = "SELECT i AS tid, pg_sleep(60)::text AS sku FROM generate_series(1, 2) i"
    process = subprocess.Popen([*COMMAND, "mine", url, "--query", slow], stderr=subprocess.PIPE, text=True)
    while not (pids := sleepers(url)):
        assert process.poll() is None
        time.sleep(0.05)
    return process, pids[0][0]


def sleepers(url):
    return run_sql(
        url, "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"
    )


def test_interrupt_cancels_the_statement_on_the_server(postgres):
    process, _ = start_slow_read(postgres)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[1].strip() == "Interrupted."
    time.sleep(0.2)
    assert (process.returncode, sleepers(postgres)) == (130, [])


def test_lost_connection_is_exit_4(postgres):
    process, pid = start_slow_read(postgres)
    run_sql(postgres, f"SELECT pg_terminate_backend({pid})")
    assert "Cannot read" in process.communicate(timeout=30)[1]
    assert process.returncode == 4


def test_online_retail_is_the_same_from_parquet_csv_and_postgres(public_data, postgres):
    parquet = public_data / "real/online_retail.parquet"
    duckdb.execute(
        f"COPY (SELECT InvoiceNo, StockCode, Description, Quantity::INT AS Quantity FROM '{parquet}') TO 'retail.csv'"
    )
    with psycopg.connect(postgres) as db:
        db.execute("CREATE TABLE retail (InvoiceNo TEXT, StockCode TEXT, Description TEXT, Quantity INTEGER)")
        with db.cursor().copy("COPY retail FROM STDIN (FORMAT csv, HEADER)") as copy:
            copy.write(Path("retail.csv").read_bytes())
    for source, options in ((parquet, {}), ("retail.csv", {}), (postgres, {"table": "retail"})):
        plain = basketql.mine(source, **options)
        assert (plain.basket_count, plain.itemset_count, plain.rule_count) == (25_900, 1_087, 375)
        assert "--quantity" in " ".join(plain.warnings)
        sold = basketql.mine(source, quantity="Quantity", item_name="Description", **options)
        assert (sold.basket_count, sold.itemset_count, sold.rule_count) == (20_728, 1_840, 825)
        [rule] = basketql.rules(if_=22698, then="GREEN REGENCY TEACUP AND SAUCER", where="antecedent_size = 1")
        assert rule["confidence"] == 633 / 766
