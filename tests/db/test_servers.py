"""PostgreSQL, its replicas, PgBouncer and MariaDB: what is read, what is never written, and which failures pass."""

import os
import resource
import subprocess
import time
from contextlib import ExitStack

import pytest
import sqlalchemy as sa
from helpers import COMMAND, baskets_of, cli, mine_source, refusal, require
from naive import naive_mine
from postgres_server import PASSWORD, Server, run_sql
from servers import find_program, pgbouncer

import basketql

LINES = "CREATE TABLE t AS SELECT 1 AS tid, unnest(ARRAY['tea', 'Käse']) AS sku"
EXPECTED = naive_mine([["tea", "Käse"]])


def in_mariadb(url, *statements):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        return results[-1].fetchall() if results[-1].returns_rows else None


def test_mariadb_gives_unsigned_ids_and_times_in_utc(mariadb_server):
    in_mariadb(
        mariadb_server,
        "CREATE TABLE sales (tid BIGINT UNSIGNED, sku TEXT, sold TIMESTAMP)",
        f"INSERT INTO sales VALUES ({2**64 - 1}, 'a', '2026-01-02 03:00'), ({2**64 - 2}, 'b', '2026-01-02 03:00')",
    )
    summary = mine_source(mariadb_server, table="sales", time="sold", where="sold < '2026-01-02'").summary
    assert (summary.basket_count, summary.last_time) == (2, "2026-01-01 18:00:00")


@pytest.mark.parametrize("engine_name", ["InnoDB", "MyISAM"])
def test_mariadb_writes_nothing_even_with_autocommit(mariadb_server, engine_name):
    in_mariadb(
        mariadb_server,
        "CREATE OR REPLACE TABLE t AS SELECT 1 AS tid, 'a' AS sku",
        f"CREATE OR REPLACE TABLE log (n INT) ENGINE = {engine_name}",
        "CREATE OR REPLACE FUNCTION noted() RETURNS INT BEGIN INSERT INTO log VALUES (1); RETURN 1; END",
    )
    assert "READ ONLY" in refusal(mine_source, f"{mariadb_server}?autocommit=true", table="t", where="noted() = 1")
    assert in_mariadb(mariadb_server, "SELECT count(*) FROM log") == [(0,)]


def test_mariadb_tells_a_wrong_password_from_a_timeout(mariadb_server):
    slow = "SELECT seq AS tid, seq AS sku FROM seq_1_to_1000000000 WHERE md5(seq) = 'x'"
    cli("mine", mariadb_server.replace("hunter2", "wrong"), "--table", "t", status=2)
    for option in ("ssl_ca=missing.pem", "charset=utf9"):
        cli("mine", f"{mariadb_server}?{option}", "--table", "t", status=2)
    hurried = f"{mariadb_server}?init_command=SET max_statement_time=0.3"
    assert "max_statement_time" in cli("mine", hurried, "--query", slow, status=4).stderr


def test_postgres_writes_nothing_even_with_autocommit_and_has_times_in_utc(postgres):
    database = postgres.rsplit("/", 1)[1]
    run_sql(postgres, LINES, "CREATE SEQUENCE s", f"ALTER DATABASE {database} SET TimeZone = 'Asia/Tokyo'")
    assert "read-only" in refusal(mine_source, f"{postgres}?autocommit=true", table="t", where="nextval('s') > 0")
    assert mine_source(postgres, table="t", where="date_part('hour', to_timestamp(0)) = 0").found == EXPECTED


def test_database_in_sql_ascii(postgres_server):
    url = postgres_server.url("bytes")
    run_sql(postgres_server.url("postgres"), "CREATE DATABASE bytes ENCODING 'SQL_ASCII' TEMPLATE template0")
    run_sql(f"{url}?client_encoding=utf8", LINES)
    assert mine_source(url, table="t", publish=url).found == EXPECTED


def test_pgbouncer_in_transaction_mode(postgres, postgres_server):
    require(find_program("pgbouncer"), "PgBouncer is not installed")
    run_sql(postgres, LINES)
    with pgbouncer(postgres_server, PASSWORD) as port:
        pooled = postgres.replace(str(postgres_server.port), str(port))
        for _ in range(3):
            assert mine_source(pooled, table="t", where="tid = 1", publish=pooled, keep=1).found == EXPECTED
        cli("mine", pooled.replace("hunter2", "wrong"), "--table", "t", status=2)
        assert run_sql(
            pooled, "SELECT count(*), current_setting('transaction_read_only') FROM pg_prepared_statements"
        ) == [(0, "off")]
    assert run_sql(postgres, "SELECT run_id, count(*) FROM mining.rules GROUP BY 1") == [(3, 2)]


def test_postgres_with_1_100_files_open(postgres):
    run_sql(postgres, "CREATE TABLE t AS SELECT n / 2 AS tid, n % 2 AS sku FROM generate_series(0, 99999) n")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2_048), hard))
    with ExitStack() as files:
        for _ in range(1_100):
            files.enter_context(open(os.devnull))
        assert mine_source(postgres, table="t", publish=postgres).summary.basket_count == 50_000


def test_schema_names_up_to_postgres_limit(postgres):
    for length in (62, 63):
        basketql.mine(baskets_of("ab*2"), publish=postgres, schema="s" * length)
        assert run_sql(postgres, f"SELECT count(*) FROM {'s' * length}.latest_rules") == [(2,)]
    assert "63 bytes" in refusal(basketql.mine, baskets_of("ab*2"), publish=postgres, schema="ä" * 32)


def test_statement_timeout_is_exit_4(postgres):
    slow = "SELECT 1 AS tid, pg_sleep(5)::text AS sku"
    assert "timeout" in cli("mine", f"{postgres}?options=-cstatement_timeout%3D500", "--query", slow, status=4).stderr


def test_conflict_with_recovery_on_a_replica_is_exit_4(postgres, postgres_server):
    run_sql(postgres, LINES)
    with Server(postgres_server.programs, postgres_server) as server:
        replica = server.url(postgres.rsplit("/", 1)[1])
        command = [*COMMAND, "mine", replica, "--table", "t", "--where", "pg_sleep(60)::text = ''"]
        job = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        while not run_sql(replica, "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"):
            assert job.poll() is None
            time.sleep(0.05)
        run_sql(postgres, "DROP TABLE t")
        assert ("conflict with recovery" in job.communicate(timeout=60)[1], job.returncode) == (True, 4)


def test_what_a_target_will_always_refuse_is_exit_2(postgres):
    role = f"guest_{postgres.rsplit('/', 1)[1]}"
    run_sql(postgres, f"CREATE ROLE {role} LOGIN PASSWORD 'x'")
    basketql.mine([["a\0b", "c"]])
    guest = postgres.replace("analyst:s3cret%2Fhunter2", f"{role}:x")
    assert "permission denied" in cli("publish", guest, status=2).stderr
    assert "0x00" in cli("publish", postgres, status=2).stderr
    assert "password" in cli("publish", postgres.replace("hunter2", "wrong"), status=2).stderr
    for name in ("out.xlsx", "out.csv"):
        assert ("Cannot publish" in cli("publish", name, status=2).stderr, os.path.exists(name)) == (True, False)
