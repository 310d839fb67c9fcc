"""Real processes that are interrupted, killed or out of room."""

import os
import resource
import signal
import subprocess
import time

import duckdb
import pytest
from helpers import COMMAND, baskets_of, cli, query, write_csv

import basketql
from basketql.db.scratch import scratch_folder

DB = "basketql.duckdb"
# 16,383 itemsets and 4.7 million rules, so that saving takes a while.
LARGE = ["mine", "large.csv", "--temp-dir", "scratch"]
# A source that would take days to read.
ENDLESS = [
    *("mine", "small.csv", "--temp-dir", "scratch", "--query"),
    "SELECT max(hash(range)) AS basket_id, 'a' AS item FROM range(1000000000000000)",
]


def stored():
    relations = query(DB, "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'mining' ORDER BY ALL")
    return {name: query(DB, f"SELECT count(*), bit_xor(hash(t)) FROM mining.{name} AS t") for (name,) in relations}


@pytest.fixture
def earlier_run():
    write_csv("large.csv", baskets_of("abcdefghijklmn*2"))
    basketql.mine(write_csv("small.csv", baskets_of("ab*2")))
    return stored()


def start_and_wait_for(arguments, text):
    process = subprocess.Popen([*COMMAND, *arguments, "--show-sql"], stderr=subprocess.PIPE, encoding="utf-8")
    assert any(text in line for line in process.stderr)
    return process


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.parametrize(("arguments", "text"), [(ENDLESS, "main.selected"), (LARGE, "stored_rules BY NAME")])
def test_signal_stores_nothing_and_leaves_no_scratch_files(earlier_run, number, status, arguments, text):
    process = start_and_wait_for(arguments, text)
    time.sleep(0.2 if arguments is ENDLESS else 0)
    process.send_signal(number)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, os.listdir("scratch"), stored()) == (status, [], earlier_run)


@pytest.mark.parametrize("text", ["main.itemsets_3", "stored_itemsets BY NAME", "stored_rules BY NAME"])
def test_killed_run_shows_nowhere_and_the_next_run_clears_up(earlier_run, text):
    process = start_and_wait_for(LARGE, text)
    process.kill()
    process.communicate()
    assert stored() == earlier_run
    assert len(os.listdir("scratch")) == 1
    assert basketql.mine("small.csv", temp_dir="scratch").run_id == 2
    assert os.listdir("scratch") == []


def test_signal_during_the_commit_lets_the_run_finish(earlier_run):
    process = start_and_wait_for(LARGE, "COMMIT;")
    process.terminate()
    process.communicate(timeout=60)
    assert (process.returncode, len(basketql.runs())) == (0, 2)


def test_scratch_folder_of_a_live_run_is_left_alone(earlier_run):
    with scratch_folder("scratch") as folder:
        cli("mine", "small.csv", "--temp-dir", "scratch")
        assert os.listdir("scratch") == [folder.name]


def test_error_leaves_no_scratch_files(earlier_run):
    cli(*LARGE, "--max-rules", 10, status=3)
    assert (os.listdir("scratch"), stored()) == ([], earlier_run)


def files_up_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("room", [0, 1_000_000, 6_000_000])
@pytest.mark.slow
def test_full_disk_keeps_earlier_runs_whole(earlier_run, room):
    done = cli(*LARGE, status=4, preexec_fn=files_up_to(os.path.getsize(DB) + room))
    assert f"Cannot write to {DB}" in done.stderr
    assert stored() == earlier_run
    assert basketql.mine("small.csv").run_id == 2


def test_full_disk_at_the_first_run_leaves_a_file_that_works_later():
    write_csv("large.csv", baskets_of("abcdefghijklmn*2"))
    cli(*LARGE, status=4, preexec_fn=files_up_to(100_000))
    assert basketql.mine("large.csv", max_length=2).run_id == 1


def test_no_room_to_spill_names_the_scratch_folder():
    with duckdb.connect("shop.duckdb") as db:
        db.execute("CREATE VIEW lines AS SELECT md5(i::VARCHAR) AS basket_id, 1 AS item FROM range(5000000) AS t(i)")
    options = ["--table", "lines", "--memory-limit", "100MB", "--threads", 1]
    assert "--temp-dir" in cli("mine", "shop.duckdb", *options, status=3, preexec_fn=files_up_to(1_000_000)).stderr
