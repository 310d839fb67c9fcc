"""Files that are written: never over an input, never by half, and readable while they are replaced."""

import logging
import os
import resource
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow.parquet
import pytest
from helpers import COMMAND, SHOP, baskets_of, cli, refusal, write

import basketql

DB = "basketql.duckdb"


@pytest.mark.parametrize(
    "command",
    [
        "recommend data/new.csv --output data/new.csv",
        "recommend data/*.csv --output link.csv",
        "recommend data/new.csv --format table --output data/new.csv",
        "recommend data/new.csv --catalog kinds.csv --category kind --output kinds.csv",
        "recommend --query from'data/new.csv' --output data/new.csv",
        "rules --output out/latest_rules.parquet",
        "rules --output data/orders.csv",
        "itemsets --format table --output ./data/../data/orders.csv",
        "runs --format csv --output job.toml",
        "report --output data/orders.csv",
    ],
)
def test_output_that_is_an_input_is_refused(command):
    write("kinds.csv", "product,kind / gin,drink")
    write("data/orders.csv", SHOP.read_text())
    basketql.mine(config=write("job.toml", 'source = "data/ord*.csv"'), publish="out")
    os.link(shutil.copy(SHOP, "data/new.csv"), "link.csv")
    before = {path: path.read_bytes() for path in Path().rglob("*.*") if path.name != DB and path.is_file()}
    assert "would overwrite a" in cli(*command.split(), status=2).stderr
    assert {path: path.read_bytes() for path in before} == before


def test_source_of_a_released_run_is_not_overwritten(released):
    released("mine", shutil.copy(SHOP, "my orders.csv"), "--query", "FROM source")
    assert "would overwrite an input" in refusal(basketql.rules, output="my orders.csv")


def test_output_keeps_its_permissions_and_its_link_and_may_be_a_stream():
    basketql.mine(baskets_of("ab*2"))
    os.chmod(write("real.csv", "old"), 0o600)
    os.symlink("real.csv", "rules.csv")
    basketql.rules(output="rules.csv")
    assert (Path("real.csv").stat().st_mode & 0o777, Path("rules.csv").is_symlink()) == (0o600, True)
    assert cli("rules", "--format", "csv", "--output", "/dev/stdout").stdout == Path("real.csv").read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("command", ["rules", "report"])
def test_old_output_is_whole_after_a_signal_at_the_last_moment(command, number):
    basketql.mine(SHOP)
    write("old.csv", "old")
    # The signal comes from the process itself, as it is about to put its finished draft in place.
    script = f"""
import os, sys
from basketql.cli.main import main
def hook(event, args):
    if event == 'os.rename' and 'old.csv' in str(args[1]):
        os.kill(os.getpid(), {number})
sys.addaudithook(hook)
main()"""
    done = subprocess.run([sys.executable, "-c", script, command, "--output", "old.csv"], capture_output=True)
    assert (done.returncode, Path("old.csv").read_text()) == (130 if number == signal.SIGINT else -number, "old\n")
    assert number == signal.SIGKILL or sorted(os.listdir()) == [DB, "old.csv"]


def test_old_report_is_whole_when_the_disk_takes_no_more():
    basketql.mine(SHOP)
    write("report.html", "old")
    cli("report", status=4, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)))
    assert (sorted(os.listdir()), Path("report.html").read_text()) == ([DB, "report.html"], "old\n")


@pytest.mark.slow
def test_footer_of_latest_rules_still_finds_its_pages_in_the_next_version():
    """This is what a reader does that opens the file again after its footer."""
    file, before = Path("out/latest_rules.parquet"), None
    for items in ("abcdefgh", "ab", "abc", "abcdefghijk", "abcd", "abcde", "ab"):
        basketql.mine(baskets_of(f"{items}*2"), publish="out", keep=1)
        table = pyarrow.parquet.read_table(file)
        stored = basketql.rules().to_arrow(lists=False).sort_by("rule_id")
        assert table.drop_columns("name").sort_by("rule_id").to_pylist() == stored.to_pylist()
        for other in (duckdb.read_parquet(str(file)).pl(), pl.read_parquet(file)):
            assert other["rule_key"].to_list() == table["rule_key"].to_pylist()
        if before:
            assert pyarrow.parquet.ParquetFile(file, metadata=before[0]).read() == before[1]
        before = pyarrow.parquet.read_metadata(file), table
    assert file.stat().st_size < 100_000


def test_threads_of_one_process_mine_into_one_file_and_read_it():
    basketql.mine(SHOP)

    def mine(name):
        return [basketql.mine(SHOP, name=name).run_id for _ in range(4)]

    def read(_):
        return {len(basketql.rules().to_list()) for _ in range(15)}

    with ThreadPoolExecutor(5) as pool:
        ids, counts = pool.map(mine, "abc"), pool.map(read, "ab")
        assert (sorted(n for some in ids for n in some), list(counts)) == (list(range(2, 14)), [{44}] * 2)


def test_rows_of_a_run_that_is_gone_say_so():
    basketql.mine(SHOP)
    listings = [basketql.rules(), basketql.itemsets(), basketql.recommend("gin")]
    basketql.mine(SHOP, keep=1)
    for rows in listings:
        for use in (len, list, lambda rows: rows.write("rows.csv")):
            assert "Run 1 has been deleted" in refusal(use, rows)


@pytest.mark.slow
def test_damaged_block_is_named_in_plain_words():
    for _ in range(2):
        basketql.mine(SHOP)
    whole, messages = Path(DB).read_bytes(), []
    calls = [lambda: basketql.rules().to_list(), basketql.report, lambda: basketql.explain(if_="gin", then="tonic")]
    calls += [lambda: basketql.diff().to_list(), lambda: basketql.publish("out"), lambda: basketql.mine(SHOP, keep=1)]
    for start in range(12_288, len(whole), 262_144):
        for call in calls:
            Path(f"{DB}.wal").unlink(missing_ok=True)
            Path(DB).write_bytes(whole[: start + 50] + b"damage" + whole[start + 56 :])
            try:
                call()
            except basketql.BasketqlError as error:
                messages.append(str(error))
    assert len(messages) > len(calls)
    assert [message for message in messages if f"{DB} is damaged" not in message] == []


def test_warnings_reach_a_python_user_once_and_no_library_adds_its_own(caplog):
    pd.DataFrame({"tid": [1, 1], "sku": ["a", "b"], "qty": [1, -1], "empty": None}).to_excel("lines.xlsx", index=False)
    script = "import basketql; basketql.mine('lines.xlsx', min_count=5)"
    [printed] = subprocess.run(
        [sys.executable, "-Walways", "-c", script], capture_output=True, text=True
    ).stderr.splitlines()
    assert "negative values" in printed
    assert subprocess.run([*COMMAND, "mine", "lines.xlsx"], capture_output=True).stderr.count(b"negative values") == 1
    for call in (basketql.profile, lambda source: basketql.load(source, into="t")):
        caplog.clear()
        assert call("lines.xlsx").warnings == caplog.messages != []
        assert {(record.name, record.levelno) for record in caplog.records} == {("basketql", logging.WARNING)}
