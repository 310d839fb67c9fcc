"""Publishing to a real PostgreSQL server and to a folder, also while things fail."""

import json
import os
import random
import re
import resource
import shlex
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path

import duckdb
import psycopg
import pytest
from helpers import COMMAND, ROOT, SHOP, baskets_of, cli, first_revision, query, write_csv
from postgres_server import run_sql

import basketql
from basketql.store.views import VIEWS

DB = "basketql.duckdb"
# BASKETQL_KILLS=50 gives the full trial.
KILLS = int(os.environ.get("BASKETQL_KILLS", 4))


@pytest.fixture(params=["postgres", "folder"])
def target(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else "out [1]"


def read(target, sql):
    """SQL over `{relation}`. In a folder, as a reader who follows the pointer."""
    if "://" in target:
        return run_sql(target, sql.format_map(Names(lambda name: f"mining.{name}")))
    runs = json.loads(Path(target, "current.json").read_text())["runs"]

    def files(name):
        paths = [f"{name}.parquet"] if name == "latest_rules" else [f"{run['path']}/{name}.parquet" for run in runs]
        return f"read_parquet({[f'{target}/{path}'.replace('[', '[[]') for path in paths]})"

    return duckdb.connect().execute(sql.format_map(Names(files))).fetchall()


class Names:
    def __init__(self, spell):
        self.spell = spell

    def __getitem__(self, name):
        return self.spell(name)


def night(target, baskets="ab*2", **options):
    """From an empty results file."""
    return basketql.mine(baskets_of(baskets), min_count=1, db=duckdb.connect(), publish=target, **options).published


def test_target_has_the_stores_relations(target):
    lines = duckdb.sql(f"SELECT * REPLACE (replace(product, 'gin', 'g\"i,n\n\\.牛') AS product) FROM '{SHOP}'").df()
    options = {"by": "store", "holdout": 0.3, "statistics": True, "exclusions": True, "value": "price", "time": "date"}
    lines.loc[(lines["product"] == "milk") & (lines["store"] == "Station"), "product"] = "oat milk"
    basketql.mine(lines, last="300d", key="it's 100%", max_length=3, companions=2, **options)
    basketql.recommend(lines)
    assert basketql.publish(target).is_new
    names = [view.table.name for view in VIEWS if not view.table.name.startswith("stored_")]
    for name in (
        names if "://" in target else [name for name in names if "latest_" not in name and name != "rule_history"]
    ):
        published, stored = (
            sorted(rows, key=lambda row: str([x for x in row if not isinstance(x, float)]))
            for rows in (read(target, f"SELECT * FROM {{{name}}}"), query(DB, f"SELECT * FROM mining.{name}"))
        )
        assert len(published) == len(stored) > 0
        for theirs, ours in zip(published, stored, strict=True):
            assert list(theirs) == [
                pytest.approx(value, abs=1e-12) if isinstance(value, float) else value for value in ours
            ]


def test_publishing_twice_changes_nothing(target):
    cli("mine", SHOP, "--publish", target)
    before = read(target, "SELECT * FROM {runs}"), read(target, "SELECT * FROM {latest_rules} ORDER BY rule_id")
    assert "there already" in cli("publish", target).stdout
    assert (
        read(target, "SELECT * FROM {runs}"),
        read(target, "SELECT * FROM {latest_rules} ORDER BY rule_id"),
    ) == before


def test_target_numbers_its_own_runs_and_follows_key_and_keep(target):
    basketql.mine(baskets_of("xy*2"), key="2")
    ids = [night(target, name="other").run_id, *(night(target, key=key, keep=2).run_id for key in "1232")]
    assert ids == [1, 2, 3, 4, 5]
    assert read(target, "SELECT run_id, key FROM {runs} ORDER BY 1") == [(1, None), (4, "3"), (5, "2")]
    assert read(target, "SELECT DISTINCT run_id FROM {rules} ORDER BY 1") == [(1,), (4,), (5,)]
    assert read(target, "SELECT DISTINCT name, run_id FROM {latest_rules} ORDER BY 2") == [("other", 1), ("default", 4)]
    assert not basketql.publish(target).is_new


@pytest.mark.slow
def test_polling_client_gets_no_error_and_no_partial_answer_in_twenty_publishes(target):
    night(target, "abcdef*2")
    answers, done, reader = [], threading.Event(), duckdb.connect()

    def ask():
        sql = "SELECT count(DISTINCT rule_key), count(DISTINCT run_id) FROM {latest_rules}"
        if "://" in target:
            return read(target, sql)
        return reader.execute(sql.format(latest_rules="'out [[]1]/latest_rules.parquet'")).fetchall()

    def poll():
        while not done.is_set():
            try:
                answers.extend(ask())
            except Exception as error:
                answers.append(error)

    client = threading.Thread(target=poll)
    client.start()
    try:
        for number in range(20):
            basketql.mine(baskets_of("abcdefg*2" if number % 2 else "abcdef*2"), keep=1, publish=target)
    finally:
        done.set()
        client.join()
    assert set(answers) == {(3**size - 2 ** (size + 1) + 1, 1) for size in (6, 7)}


def test_open_transaction_grants_and_users_views_survive_a_publish(postgres):
    night(postgres)
    role = postgres.rsplit("/", 1)[1]
    run_sql(
        postgres,
        f"CREATE ROLE {role}; GRANT SELECT ON mining.latest_rules TO {role}",
        "CREATE VIEW mine AS TABLE mining.latest_rules",
    )
    with psycopg.connect(postgres) as dashboard:
        dashboard.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        assert dashboard.execute("SELECT count(*) FROM mine").fetchone() == (2,)
        night(postgres, "abc*2", keep=1, wait=5)
        assert dashboard.execute("SELECT count(*) FROM mine").fetchone() == (2,)
    assert run_sql(
        postgres, f"SELECT count(*), has_table_privilege('{role}', 'mining.latest_rules', 'SELECT') FROM mine"
    ) == [(12, True)]


def test_someone_elses_tables_and_files_are_left_alone(postgres):
    run_sql(postgres, "CREATE SCHEMA mining; CREATE TABLE mining.rules AS SELECT 1")
    Path("out").mkdir()
    Path("out/current.json").write_text("[]")
    for target in (postgres, "out"):
        with pytest.raises(basketql.InputError, match="left as"):
            night(target)
    assert night(postgres, schema="it's 100%").run_id == 1


def one_error_line(done):
    [line] = [line for line in done.stderr.splitlines() if " s  " not in line]
    assert line.startswith("Error: ")
    return line


def test_server_going_away_in_the_middle_loses_nothing(postgres, postgres_server):
    night(postgres)
    run_sql(
        postgres,
        "CREATE FUNCTION nap() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(60); RETURN NULL; END' LANGUAGE plpgsql",
        "CREATE TRIGGER nap AFTER INSERT ON mining.stored_rules EXECUTE FUNCTION nap()",
    )
    job = subprocess.Popen([*COMMAND, "mine", SHOP, "--publish", postgres], stderr=subprocess.PIPE, text=True)
    while not run_sql(postgres, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"):
        assert job.poll() is None
        time.sleep(0.05)
    postgres_server.stop()
    stderr = job.communicate(timeout=60)[1]
    postgres_server.start()
    line = one_error_line(subprocess.CompletedProcess([], 4, "", stderr))
    assert (job.returncode, "basketql publish" in line, "hunter2" in line) == (4, True, False)
    assert run_sql(postgres, "DROP TRIGGER nap ON mining.stored_rules", "SELECT count(*) FROM mining.rules") == [(2,)]
    cli("publish", postgres)
    assert read(postgres, "SELECT count(*) FROM {latest_rules}") == [(len(basketql.rules()),)]


def files_in(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_disk_that_takes_no_more_loses_nothing():
    night("out")
    before = files_in("out")
    basketql.mine(baskets_of("abcdefghij*2"))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    assert "Cannot publish to out" in one_error_line(cli("publish", "out", status=4, preexec_fn=limit))
    assert files_in("out") == before
    assert basketql.publish("out").run_id == 2


def test_read_only_folder_is_refused_before_mining():
    night("out")
    before = files_in("out")
    os.chmod("out", 0o555)
    # Root writes anywhere, unless it gives up that capability.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*prefix, *COMMAND, "mine", SHOP, "--publish", "out"], capture_output=True, text=True)
    assert (done.returncode, "read-only" in one_error_line(done), files_in("out")) == (2, True, before)


@pytest.mark.parametrize("seed", range(KILLS))
@pytest.mark.slow
def test_kill_at_any_moment_keeps_earlier_runs_and_the_retry_succeeds(request, seed):
    """The moment is a while after a statement of mining, migrating, saving or publishing."""
    chance = random.Random(seed)
    target = request.getfixturevalue("postgres") if seed % 8 < 4 else "out"
    first_revision(DB)
    night(target, name="earlier")
    write_csv("large.csv", baskets_of("abcdefghijk*2"))
    job = ["mine", "large.csv", "--key", "k", "--publish", target]
    moment = ["main.itemsets_", "DROP VIEW", "stored_itemsets BY NAME", " TO '"][seed % 4]
    process = subprocess.Popen([*COMMAND, *job, "--show-sql"], stderr=subprocess.PIPE, text=True)
    assert any(moment in line for line in process.stderr)
    threading.Timer(chance.uniform(0, 0.4), process.kill).start()
    process.communicate()

    rules = 3**11 - 2**12 + 1
    counts = "SELECT count(*) FROM {} GROUP BY run_id ORDER BY run_id"
    assert query(DB, counts.format("mining.rules")) in ([(2,)], [(2,), (rules,)])
    assert read(target, counts.format("{latest_rules}")) in ([(2,)], [(2,), (rules,)])
    cli(*job)
    assert query(DB, counts.format("mining.rules")) == read(target, counts.format("{rules}")) == [(2,), (rules,)]


def test_documented_queries_give_the_same_rows_in_postgres(postgres):
    page = (ROOT / "docs/reference/tables.md").read_text(encoding="utf-8")
    for command in re.findall(r"^basketql (.*)", page, re.MULTILINE):
        cli(*shlex.split(command.replace("examples/", f"{ROOT}/examples/")), "--publish", postgres)
    queries = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    assert len(queries) == 6
    for sql in queries:
        ours, theirs = query(DB, sql), run_sql(postgres, sql)
        assert Counter(row[-1] for row in ours) == Counter(row[-1] for row in theirs) != {}


def test_later_recommendations_and_a_lower_keep_reach_a_run_that_is_there(target):
    for _ in range(2):
        basketql.mine(SHOP, publish=target)
    count = len(basketql.recommend(SHOP))
    for _ in range(2):
        assert not basketql.publish(target, keep=1).is_new
        assert read(target, "SELECT run_id, count(*) FROM {recommendations} GROUP BY run_id") == [(2, count)]
        assert read(target, "SELECT run_id FROM {runs}") == [(2,)]


@pytest.mark.xdist_group("spark")
def test_id_of_a_run_that_a_lower_keep_dropped_from_spark_is_not_used_again(spark):
    for key in "21":
        basketql.mine(baskets_of("ab*2"), key=key)
        basketql.publish("spark:backfilled", run=len(basketql.runs()), spark=spark)
    assert basketql.publish("spark:backfilled", run=1, keep=1, spark=spark).dropped_runs == [2]
    assert basketql.publish("spark:backfilled", run=2, spark=spark).run_id == 3
    listed = basketql.runs(target="spark:backfilled", spark=spark)
    assert [(run["run_id"], run["key"]) for run in listed] == [(1, "2"), (3, "1")]
