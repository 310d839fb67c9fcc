"""A table that is loaded night after night gives the results of its source."""

import csv
import random
import subprocess
from datetime import datetime, timedelta

import duckdb
import psycopg
import pytest
from blank_store import blank_store
from helpers import COMMAND, SHOP, cli, mine_source, query, refusal, write
from naive import naive_mine
from postgres_server import run_sql

import basketql

DB = "basketql.duckdb"
FIRST = datetime(2026, 1, 20)


def day_of_sales(chance, night):
    """Some baskets run past midnight."""
    return [
        [night * 100 + number, item, 1, FIRST + timedelta(night, minutes=1430 - 60 * number + 7 * place)]
        for number in range(12)
        for place, item in enumerate(chance.sample(["Gin", "Tonic", "Lime", "Ice", "Nuts"], 3))
    ]


def meddle(chance, lines, night):
    """A void, a correction, a line that is taken back and one that is late, all within two days."""
    recent = [line for line in lines if line[3] >= FIRST + timedelta(night - 1)]
    voided, corrected, removed, late = chance.sample(recent, 4)
    lines.append([*voided[:2], -1, FIRST + timedelta(night, hours=23)])
    corrected[1:3] = "Soda", 2
    lines.remove(removed)
    lines.append([late[0], "Olives", 1, late[3]])


@pytest.mark.parametrize(("source", "window"), [("sales.csv", {}), ("sales.parquet", {"last": "5d"})])
def test_any_sequence_of_nights_gives_the_sources_rules(source, window):
    chance, lines, db = random.Random(len(source)), [], blank_store()
    options = {"time": "sold", "quantity": "qty", "fold_case": True, **window}
    for night in range(9):
        # A new spelling comes to be the commonest.
        lines += [[b, item.upper() if night > 1 else item, *rest] for b, item, *rest in day_of_sales(chance, night)]
        meddle(chance, lines, night)
        if night == 5:
            lines.remove(next(line for line in reversed(lines) if line[2] < 0 and line[3] < FIRST + timedelta(5)))
            lines[-1][2] = 0.5
        with open("sales.csv", "w", newline="") as file:
            csv.writer(file).writerows([("tid", "sku", "qty", "sold"), *lines])
        duckdb.connect().execute("COPY (FROM 'sales.csv') TO 'sales.parquet'")
        basketql.load(source, into="lines", incremental=True, db=db, **options)
        if night in (1, 5, 8):
            assert mine_source(db, table="lines").found == mine_source(source, **options).found
    before = db.sql("FROM lines ORDER BY ALL").fetchall()
    again = basketql.load(source, into="lines", incremental=True, db=db, **options)
    assert (db.sql("FROM lines ORDER BY ALL").fetchall(), again.new_line_count < len(lines) / 2) == (before, True)


def test_plain_load_is_taken_up_and_nothing_is_lost_to_a_source_of_one_day():
    cli("load", SHOP, "--into", "lines")
    before = query(DB, "SELECT basket_id, item, date FROM lines ORDER BY ALL")
    options = {"into": "lines", "time": "date", "incremental": True}
    assert "other lines than the source" in refusal(basketql.load, SHOP, item="category", **options)
    assert "from 2026-12-28 on" in cli("load", SHOP, "--into", "lines", "--time", "date", "--incremental").stdout
    write("today.csv", "order_id,product,date / 9999,gin,2027-01-01")
    assert "would be lost" in refusal(basketql.load, "today.csv", kind=basketql.UnavailableError, **options)
    write("two.csv", "order_id,product,date / 9998,gin,2026-12-30 / 9999,gin,2027-01-01")
    assert "add --lookback 1d" in refusal(basketql.load, "two.csv", **options)
    assert "was loaded with --item product" in refusal(basketql.load, SHOP, item="category", **options)
    assert query(DB, "SELECT basket_id, item, date FROM lines ORDER BY ALL") == before
    assert basketql.load(SHOP, item="category", replace=True, **options).replaced_from is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"incremental": True}, "Name it with --time"),
        ({"lookback": "2d", "time": "date"}, "needs --incremental"),
        ({"incremental": True, "time": "date", "lookback": "soon"}, "number of days"),
        ({"incremental": True, "time": "date + 1"}, "Make it one with --query"),
    ],
)
def test_load_that_could_not_stay_in_step_is_refused(options, message):
    assert message in refusal(basketql.load, SHOP, into="lines", **options)


@pytest.mark.parametrize("source", ["a.csv", "a.parquet"])
def test_dropped_basket_stays_out_and_has_no_say_in_spellings(source):
    old = "0,Milk,2026-01-01 / 1,Milk,2026-01-01 / 1,b,2026-01-09"
    write("a.csv", f"tid,sku,day / {old} / 2,a,2026-01-08 / 3,milk,2026-01-10")
    duckdb.connect().execute("COPY (FROM 'a.csv') TO 'a.parquet'")
    options, db = {"time": "day", "last": "7d", "fold_case": True}, blank_store()
    for _ in range(2):
        basketql.load(source, into="lines", incremental=True, db=db, **options)
        assert mine_source(db, table="lines").found == naive_mine([["a"], ["milk"]])
    assert mine_source(source, **options).found == naive_mine([["a"], ["milk"]])
    [warning] = basketql.load(source, into="lines", incremental=True, db=db, time="day", fold_case=True).warnings
    assert "no baskets before 2026-01-04" in warning


def test_days_after_until_come_on_the_next_night():
    write("a.csv", "tid,sku,day / 1,a,2026-01-01 / 1,b,2026-01-07 / 2,a,2026-01-02 / 3,c,2026-01-08")
    options = {"into": "lines", "time": "day", "incremental": True, "lookback": 0}
    assert basketql.load("a.csv", until="2026-01-01", **options).line_count == 2
    assert basketql.load("a.csv", until="2026-01-08", **options).line_count == 4


def test_thirty_nights_against_a_partitioned_table(postgres):
    partitions = [
        f"CREATE TABLE week{week} PARTITION OF sales FOR VALUES FROM ('{FIRST + timedelta(weeks=week)}') "
        f"TO ('{FIRST + timedelta(weeks=week + 1)}')"
        for week in range(5)
    ]
    table = "CREATE TABLE sales (tid INT, sku TEXT, qty INT, sold TIMESTAMP) PARTITION BY RANGE (sold)"
    run_sql(postgres, table, *partitions)
    chance, lines = random.Random(30), []
    load = {"table": "sales", "into": "lines", "time": "sold", "quantity": "qty", "last": "10d"}

    def job(day, **more):
        basketql.load(postgres, incremental=True, until=day, **load, **more)
        basketql.mine(table="lines", min_count=2, min_confidence=0, key=day, keep=3, publish=postgres)

    for night in range(30):
        day = FIRST.date() + timedelta(night)
        lines += day_of_sales(chance, night)
        meddle(chance, lines, night)
        with psycopg.connect(postgres) as server:
            server.execute("TRUNCATE sales")
            server.cursor().executemany("INSERT INTO sales VALUES (%s, %s, %s, %s)", lines)
        if night == 12:
            flags = [word for name, value in load.items() for word in (f"--{name}", value)]
            with subprocess.Popen(
                [*COMMAND, "load", postgres, *flags, "--incremental", "--show-sql"], stderr=subprocess.PIPE, text=True
            ) as killed:
                assert any(line.startswith("DELETE FROM") and "lines" in line for line in killed.stderr)
                killed.kill()
        statements = []
        for _ in range(1 + (night == 20)):
            job(day, show_sql=statements.append)
        published = run_sql(postgres, "SELECT antecedent, consequent, support_count FROM mining.latest_rules")
        _, rules = naive_mine(sold_baskets(lines, day), min_count=2)
        assert sorted(published) == sorted(
            (*(", ".join(sorted(side)) for side in sides), values[0]) for sides, values in rules.items()
        )
    fresh = mine_source(postgres, table="sales", time="sold", quantity="qty", last="10d", until=day, min_count=2)
    assert fresh.rules == rules
    [copy] = (sql for sql in statements if sql.startswith("COPY (SELECT"))
    plan = str(run_sql(postgres, f"EXPLAIN {copy[len('COPY ') : copy.rindex(' TO STDOUT')]}"))
    assert [f"week{week}" in plan for week in range(5)] == [False, False, False, True, True]
    assert [run["key"] for run in basketql.runs(target=postgres)] == ["2026-02-16", "2026-02-17", "2026-02-18"]


def sold_baskets(lines, until):
    starts, totals = {}, {}
    for basket, item, quantity, time in lines:
        starts[basket] = min(starts.get(basket, time), time)
        totals.setdefault(basket, {})[item] = totals.get(basket, {}).get(item, 0) + quantity
    inside = (basket for basket, start in starts.items() if 0 <= (until - start.date()).days < 10)
    return list(filter(None, ([item for item, total in totals[basket].items() if total > 0] for basket in inside)))
