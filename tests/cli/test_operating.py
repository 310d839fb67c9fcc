"""What a scheduler needs of the command: logs, errors that a program can read, and switches."""

import json
import logging
import re

import pytest
from helpers import SHOP, cli, write

import basketql


def test_log_has_the_time_of_day_and_each_message_once():
    write("a.csv", "tid,sku,qty / 1,a,1 / 1,b,-1")
    lines = cli("mine", "a.csv", "--min-count", 1).stderr.splitlines()
    timed = [line[20:] for line in lines if re.match(r"20\d\d-\d\d-\d\d \d\d:\d\d:\d\d ", line)]
    for text in ("1 basket from 2 lines", 'Warning: "qty"'):
        assert [sum(text in line for line in some) for some in (lines, timed)] == [1, 1]


def test_steps_reach_the_logger_in_python(caplog):
    with caplog.at_level(logging.INFO, "basketql"):
        basketql.mine([["a", "b"]], min_count=1, db=":memory:")
    assert ("basketql", logging.INFO, "Baskets: 1 basket from 2 lines") in caplog.record_tuples


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["missing.csv", "--json"], "no file"),
        (["--nonsense", "--json"], "--nonsense"),
        (["--config", "job.toml"], "no file"),
    ],
)
def test_failure_is_json_too(arguments, text):
    write("job.toml", "source = 'missing.csv' / json = true")
    failure = json.loads(cli("mine", *arguments, status=2).stdout)
    assert (text in failure["error"], failure["exit_status"]) == (True, 2)


def test_flag_turns_off_a_switch_of_the_job_file():
    write("job.toml", f"source = '{SHOP}' / json = true / statistics = true / exact-items = true")
    assert not cli("mine", "--config", "job.toml", "--no-json", "--no-statistics", "--no-fold-case").stdout.startswith(
        "{"
    )
    [run] = basketql.runs()
    settings = json.loads(run["settings"])
    assert (bool(settings.get("statistics")), settings["exact_items"]) == (False, True)
