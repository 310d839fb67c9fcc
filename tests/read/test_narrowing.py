"""A window that the source applies gives the baskets and counts of one that is applied after reading everything."""

import random
import re
from collections import Counter
from datetime import date, datetime, timedelta

import duckdb
import pytest
from helpers import ask, mine_source
from naive import naive_mine

from basketql.read.readers.manners import MANNERS, as_plain_subquery

WINDOWS = [
    ({"last": "5d"}, "2026-01-16", "2026-01-20"),
    ({"since": "2026-01-08", "until": "2026-01-12"}, "2026-01-08", "2026-01-12"),
    ({"until": "2026-01-03"}, "2026-01-01", "2026-01-03"),
]


def random_lines(seed, is_messy):
    """Messy baskets run past midnight or for days, have lines without a time or an id, and ids that differ in case."""
    chance, lines = random.Random(seed), []
    for number in range(200):
        start = datetime(2026, 1, 1 + number % 20, chance.choice([0, 12, 23]))
        basket = f"{'rR'[number % 2]}{number // 2}" if is_messy else f"r{number}"
        lines.append((basket, "a", start))
        for item in chance.sample("bcde", 2):
            late = chance.choice([0, 0, 0, 2, 24 * 9, None]) if is_messy else 0
            lines.append((basket, item, None if late is None else start + timedelta(hours=late)))
    strays = [(None, "a", datetime(2026, 1, 2)), ("", "b", None), ("untimed", "a", None), ("untimed", "b", None)]
    return lines + strays * is_messy


def store(request, kind, lines):
    rows = ", ".join(f"({', '.join('NULL' if x is None else repr(str(x)) for x in line)})" for line in lines)
    time = "DATETIME" if kind == "mariadb" else "TIMESTAMP"
    statements = f"CREATE TABLE sales (tid VARCHAR(20), sku TEXT, sold {time})", f"INSERT INTO sales VALUES {rows}"
    if kind == "parquet":
        duckdb.connect().execute("; ".join([*statements, "COPY sales TO 'sales.parquet'"]))
        return "sales.parquet", {}
    ask(url := request.getfixturevalue(kind), *statements)
    return url, {"table": "sales"}


@pytest.mark.parametrize("is_messy", [False, True])
@pytest.mark.parametrize("kind", ["parquet", "postgres", "mariadb"])
def test_only_the_lines_of_the_windows_baskets_travel(request, kind, is_messy):
    lines = random_lines(1, is_messy)
    source, options = store(request, kind, lines)
    starts = {}
    for basket, _, time in sorted((line for line in lines if line[0] and line[2]), key=lambda line: line[2]):
        starts.setdefault(basket, time.date())
    for window, since, until in WINDOWS:
        inside = {
            basket for basket, day in starts.items() if date.fromisoformat(since) <= day <= date.fromisoformat(until)
        }
        fates = Counter(b in inside or not b or ("outside" if b in starts else "untimed") for b, *_ in lines)
        statements = []
        result = mine_source(source, time="sold", show_sql=statements.append, **options, **window)
        assert result.found == naive_mine([[item for b, item, _ in lines if b == basket] for basket in inside])
        counts = result.summary.lines
        assert (counts.read, counts.outside_window, counts.without_time) == (
            len(lines),
            fates["outside"],
            fates["untimed"],
        )
        if kind != "parquet":
            [sent] = (sql for sql in statements if "starts in the window" in sql)
            assert len(ask(source, re.sub(r"(?s)^COPY \((.*)\) TO STDOUT.*", r"\1", sent))) == fates[True]
        assert not any("in_window" in sql for sql in statements)


def test_times_with_a_zone_are_cut_at_midnight_in_utc(postgres, mariadb):
    ask(
        postgres,
        f"ALTER DATABASE {postgres.rpartition('/')[2]} SET TimeZone = 'Asia/Tokyo'",
        "CREATE TABLE sales (tid INT, sku TEXT, sold TIMESTAMPTZ)",
        "INSERT INTO sales VALUES (1, 'a', '2026-01-02 08:59+09'), (2, 'b', '2026-01-02 09:00+09')",
    )
    ask(
        mariadb,
        "CREATE TABLE sales (tid INT, sku TEXT, sold TIMESTAMP)",
        "INSERT INTO sales VALUES (1, 'a', '2026-01-02 08:59'), (2, 'b', '2026-01-02 09:00')",
    )
    for url in (postgres, mariadb):
        assert mine_source(url, table="sales", time="sold", since="2026-01-02").found == naive_mine([["b"]])


@pytest.mark.parametrize(
    ("query", "opening", "rest"),
    [
        ("SELECT * FROM t;", "", "SELECT * FROM t"),
        (
            ";WITH a AS (SELECT ') SELECT' x), [select] AS (SELECT 2) SELECT 3",
            "WITH a AS (SELECT ') SELECT' x), [select] AS (SELECT 2) ",
            "SELECT 3",
        ),
        (
            "-- with\nSELECT 1 FROM t WITH (NOLOCK) ORDER BY 1",
            "",
            "-- with\nSELECT 1 FROM t WITH (NOLOCK) ORDER BY 1\nOFFSET 0 ROWS",
        ),
        (
            "SELECT TOP 5 rank() OVER (ORDER BY x) FROM t ORDER BY 1",
            "",
            "SELECT TOP 5 rank() OVER (ORDER BY x) FROM t ORDER BY 1",
        ),
    ],
)
def test_query_is_split_as_sql_server_needs_it(query, opening, rest):
    assert as_plain_subquery(query) == (opening, rest)


def test_manners_of_sql_server_and_clickhouse_give_the_same_baskets(request, monkeypatch):
    """Neither server can be had here, so MariaDB runs what their manners make."""
    url, _ = store(request, "mariadb", random_lines(2, is_messy=True))
    options = {
        "query": "WITH a AS (SELECT * FROM sales) SELECT * FROM a",
        "where": "sku <> 'e'",
        "time": "sold",
        "last": "5d",
    }
    expected, statements = mine_source(url, **options).found, []
    monkeypatch.setitem(
        MANNERS, "mariadb", MANNERS["mariadb"]._replace(has_plain_subqueries=True, prefers_aliases=True)
    )
    assert mine_source(url, show_sql=statements.append, **options).found == expected
    sent = [sql for sql in statements if "FROM a\n" in sql]
    assert {(sql.startswith("WITH a AS"), sql.count("WITH")) for sql in sent} == {(True, 1)}
    assert any("picked_item" in sql and "verdict" in sql for sql in sent)
