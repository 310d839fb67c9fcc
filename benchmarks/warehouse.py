"""Times the work that happens in PostgreSQL. It makes and drops the schemas `mining` and `bench` of the database.

python benchmarks/warehouse.py dashboards|publish|nights postgresql://user@host/scratch_database --data FOLDER
"""

import argparse
import re
import statistics
import tempfile
from contextlib import chdir
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import duckdb
import psycopg
from run import COMMAND, header, median_seconds, row, run

import basketql

QUERIES = Path(__file__).parent.parent / "docs/reference/tables.md"
RUNS = 30
DAYS, BASKETS_A_DAY, BASKET_SIZE = 365, 8_220, 10


def dashboards(url: str, server: psycopg.Connection, data: Path) -> None:
    """The documented queries on thirty runs of Complete Journey's categories by store. Its commonest item is `gin`."""
    real = data / "real"
    names = (
        "CASE product_category WHEN 'SOFT DRINKS' THEN 'gin' WHEN 'BAG SNACKS' THEN 'tonic' ELSE product_category END"
    )
    lines = f"""SELECT basket_id, store_id, {names} AS item FROM '{real}/completejourney_transactions.parquet'
                JOIN '{real}/completejourney_products.parquet' USING (product_id)"""
    options = {"by": "store_id", "min_support": 0.006, "min_count": 40, "min_confidence": 0.2, "max_length": 3}
    basketql.mine(duckdb.sql(lines), **options)
    for night in range(RUNS):
        with duckdb.connect("basketql.duckdb") as store:
            store.execute(f"UPDATE mining.stored_runs SET run_uuid = uuid(), key = '{night}'")
        basketql.publish(url)
    for view in ("rules", "segment_rules"):
        print(f"{view} of each run: {server.execute(f'SELECT count(*) FROM mining.latest_{view}').fetchone()[0]:,}")
    header("query", "rows", "seconds")
    for title, sql in re.findall(r"\n(.*):\n\n```sql\n((?s:.*?))```", QUERIES.read_text(encoding="utf-8")):
        row(title, server.execute(sql).rowcount, median_seconds(partial(server.execute, sql), 3))


def publish(url: str, server: psycopg.Connection, data: Path) -> None:
    basketql.mine(
        data / "fimi/chess.dat.gz", layout="baskets", item_separator=" ", min_support=0.78, min_confidence=0.5
    )
    with duckdb.connect("basketql.duckdb") as store:
        columns = store.sql("DESCRIBE mining.rules").fetchall()[:13]
        [(rules,)] = store.execute(
            f"COPY (SELECT {', '.join(name for name, *_ in columns)} FROM mining.rules) TO 'rules.csv' (HEADER false)"
        ).fetchall()
    types = ", ".join(f"{name} {kind.replace('DOUBLE', 'FLOAT8')}" for name, kind, *_ in columns)
    server.execute(f"CREATE SCHEMA bench; CREATE TABLE bench.rules ({types})")
    jobs = (("psql", url, "-c", r"\copy bench.rules FROM rules.csv CSV"), (COMMAND, "publish", url))

    def one_round() -> list[float]:
        with duckdb.connect("basketql.duckdb") as store:
            store.execute("UPDATE mining.stored_runs SET run_uuid = uuid()")
        return [median_seconds(partial(run, *job), 1) for job in jobs]

    bare, ours = map(statistics.median, zip(*(one_round() for _ in range(3)), strict=True))
    header("rules", "publish", "bare COPY", "ratio")
    row(f"{rules:,}", ours, bare, ours / bare)


def nights(url: str, server: psycopg.Connection, data: Path) -> None:
    """A year of lines in a table that is partitioned by month, and has no index."""
    first = date(2026, 1, 1)
    server.execute(
        "CREATE SCHEMA bench; CREATE TABLE bench.lines (basket_id bigint, item integer, sold_at timestamp) "
        "PARTITION BY RANGE (sold_at)"
    )
    for month in range(13):
        start, end = (date(2026 + n // 12, n % 12 + 1, 1) for n in (month, month + 1))
        server.execute(
            f"CREATE UNLOGGED TABLE bench.m{month} PARTITION OF bench.lines FOR VALUES FROM ('{start}') TO ('{end}')"
        )

    def sell(start: int, days: int) -> None:
        baskets = f"generate_series({start * BASKETS_A_DAY}, {(start + days) * BASKETS_A_DAY - 1})"
        server.execute(f"""
            INSERT INTO bench.lines
            SELECT basket, floor(5000 ^ random()),
                   DATE '{first}' + basket / {BASKETS_A_DAY} + basket % 720 * INTERVAL '1 min'
            FROM {baskets} AS basket, generate_series(1, {BASKET_SIZE})""")

    sell(0, DAYS - 1)
    server.execute("VACUUM ANALYZE bench.lines")
    source = [url, "--table", "bench.lines", "--time", "sold_at"]
    load = partial(run, COMMAND, "load", *source, "--into", "lines", "--incremental")
    full = median_seconds(load, 1)
    sell(DAYS - 1, 1)
    night = median_seconds(load, 3)
    header("job", "seconds", "of the whole year", "ratio")
    row(f"load of {first + timedelta(DAYS - 1)}", night, full, night / full)
    whole, last = (median_seconds(partial(run, COMMAND, "mine", *source, *more), 1) for more in ([], ["--last", "90d"]))
    row("mine --last 90d", last, whole, last / whole)


def main() -> None:
    jobs = {job.__name__: job for job in (dashboards, publish, nights)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("url")
    parser.add_argument("--data", type=lambda name: Path(name).absolute(), required=True)
    parser.add_argument("--keep", action="store_true", help="Leave the schemas, to look at plans.")
    given = parser.parse_args()
    with psycopg.connect(given.url, autocommit=True) as server, tempfile.TemporaryDirectory() as folder, chdir(folder):
        if server.execute("SELECT 1 FROM pg_namespace WHERE nspname IN ('mining', 'bench')").rowcount:
            parser.error("The database has a schema `mining` or `bench`. Name a scratch database.")
        try:
            jobs[given.job](given.url, server, given.data)
        finally:
            if not given.keep:
                server.execute("DROP SCHEMA IF EXISTS mining, bench CASCADE")


if __name__ == "__main__":
    main()
