"""Publishing to MariaDB, SQLite and object storage, and what PostgreSQL has for its readers."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest
from blank_store import blank_store
from helpers import SHOP, ask, baskets_of, cli, query, refusal, s3_files

import basketql
from basketql.publishing import folders
from basketql.store.views import VIEWS

PUBLIC = [view.table.name for view in VIEWS if not view.table.name.startswith("stored_")]


def place(request, kind):
    if kind in ("postgres", "mariadb", "bucket"):
        return request.getfixturevalue(kind) + "/out" * (kind == "bucket")
    return kind


def night(target, baskets="ab*2", **options):
    return basketql.mine(baskets_of(baskets), min_count=1, db=blank_store(), publish=target, **options).published


def comparable(rows):
    """SQLite has times as text, and MariaDB has truth as a number."""

    def cell(x):
        return str(round(x + 0.0, 9) + 0.0) if isinstance(x, int | float) else str(x).removesuffix(".000000")

    return sorted(list(map(cell, row)) for row in rows)


@pytest.mark.parametrize("kind", ["mariadb", "sqlite:///out.sqlite"])
def test_database_has_the_stores_views(request, kind):
    url = place(request, kind)
    lines = duckdb.sql(f"SELECT * REPLACE (replace(product, 'gin', 'g''i%s:n\n\\牛🍸') AS product) FROM '{SHOP}'").df()
    lines.loc[(lines["product"] == "milk") & (lines["store"] == "Station"), "product"] = "Milk"
    options = {"by": "store", "holdout": 0.3, "statistics": True, "exclusions": True, "value": "price", "time": "date"}
    basketql.mine(lines, last="300d", key="it's 100%", max_length=2, companions=2, publish=url, **options)
    basketql.recommend(lines)
    assert not basketql.publish(url).is_new
    for name in PUBLIC:
        assert (
            comparable(ask(url, f"SELECT * FROM {name}"))
            == comparable(query("basketql.duckdb", f"FROM mining.{name}"))
            != []
        )


@pytest.mark.parametrize("kind", ["postgres", "mariadb", "out.sqlite", "out", "out.duckdb", "bucket"])
def test_bad_run_can_be_seen_and_taken_back(request, kind):
    target = place(request, kind)
    refusal(basketql.runs, target=target)
    refusal(basketql.delete, 1, target=target)
    assert list(Path().iterdir()) == []
    for key, baskets in (("1", "ab*2"), ("2", "ab*2"), ("3", "abc*2")):
        night(target, baskets, key=key, keep=2)
    assert [(run["run_id"], run["key"], run["rule_count"]) for run in basketql.runs(target=target)] == [
        (2, "2", 2),
        (3, "3", 12),
    ]
    assert basketql.delete(3, target=target) == 3
    assert [run["key"] for run in json.loads(cli("runs", "--target", target, "--format", "json").stdout)] == ["2"]
    if kind == "bucket":
        s3_files().get(target, "out", recursive=True)
    if kind in ("out", "bucket"):
        assert duckdb.sql("SELECT run_id FROM 'out/latest_rules.parquet'").fetchall() == [(2,), (2,)]
        assert len(list(Path("out/runs").glob("*-*"))) == 2
    elif kind in ("mariadb", "out.sqlite"):
        assert ask(target if "://" in target else f"sqlite:///{target}", "SELECT run_id FROM latest_rules") == [
            (2,),
            (2,),
        ]


@pytest.mark.parametrize("kind", ["mariadb", "sqlite:///out.sqlite"])
def test_readers_see_whole_runs_while_two_jobs_publish(request, kind):
    url, answers, done = place(request, kind), set(), threading.Event()
    night(url, "abcde*2")

    def poll():
        while not done.wait(0.01):
            answers.update(ask(url, "SELECT count(*), (SELECT count(*) FROM runs) FROM latest_rules"))

    def job(baskets):
        return [night(url, baskets, keep=1).run_id for _ in range(2)]

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(poll)
        try:
            ids = list(pool.map(job, ["abcde*2", "abcdef*2"]))
        finally:
            done.set()
        reader.result()
    assert sorted([*ids[0], *ids[1]]) == [2, 3, 4, 5]
    assert answers == {(3**size - 2 ** (size + 1) + 1, 1) for size in (5, 6)}


def test_failure_in_the_middle_leaves_no_part_of_a_run(mariadb):
    night(mariadb)
    ask(mariadb, "CREATE TRIGGER refuse BEFORE INSERT ON stored_runs FOR EACH ROW SIGNAL SQLSTATE '45000'")
    with pytest.raises(basketql.BasketqlError, match="The run is stored"):
        night(mariadb, "abc*2", keep=1)
    assert ask(mariadb, "SELECT run_id, count(*) FROM rules GROUP BY run_id") == [(1, 2)]


def test_someone_elses_tables_are_left_alone():
    ask("sqlite:///out.sqlite", "CREATE TABLE rules AS SELECT 1")
    assert "left as they are" in refusal(night, "out.sqlite")


def test_lock_in_storage_holds_while_its_job_lives(bucket, monkeypatch):
    monkeypatch.setattr(folders, "_SECONDS_BETWEEN_BEATS", 0.1)
    with folders.StorageFolder(bucket, None).turn(0):
        assert "Another job" in refusal(night, bucket, wait=2, kind=basketql.UnavailableError)
    s3_files().pipe(f"{bucket}/runs/.lock", b"of a job that was killed")
    assert (night(bucket).run_id, s3_files().exists(f"{bucket}/runs/.lock")) == (1, False)


def test_new_copy_can_be_made_under_logical_replication(postgres):
    ask(postgres, "CREATE PUBLICATION copy FOR ALL TABLES")
    assert [night(postgres, keep=1).dropped_runs for _ in range(2)] == [[], [1]]


def test_released_copy_in_postgres_gets_keys_and_keeps_its_rows_grants_and_views(postgres, released):
    for number, options in enumerate([["--by", "store", "--exclusions", "--holdout", 0.3], ["--statistics"], []]):
        released("mine", SHOP, "--max-length", 3, "--name", number, "--publish", postgres, *options)
    role = f"reader_{postgres.rpartition('/')[2]}"
    ask(
        postgres,
        f"CREATE ROLE {role}",
        f"GRANT SELECT ON mining.rules TO {role}",
        "CREATE PUBLICATION copy FOR ALL TABLES",
    )
    names = ["rules", "segment_rules", "rule_items", "exclusions"]
    ask(postgres, *(f"CREATE VIEW my_{name} AS TABLE mining.{name}" for name in names))
    before = [comparable(ask(postgres, f"TABLE my_{name}")) for name in names]
    assert len(basketql.runs(target=postgres)) == 3
    basketql.delete(night(postgres).run_id, target=postgres)
    assert [comparable(ask(postgres, f"TABLE my_{name}")) for name in names] == before
    assert ask(postgres, f"SELECT has_table_privilege('{role}', 'mining.rules', 'SELECT')") == [(True,)]
    without_key = """SELECT relname FROM pg_class WHERE relnamespace = 'mining'::regnamespace AND relkind = 'r'
                     AND oid NOT IN (SELECT conrelid FROM pg_constraint WHERE contype = 'p')"""
    assert ask(postgres, without_key) == []
