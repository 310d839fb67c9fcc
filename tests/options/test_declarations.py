import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import cli, write_csv

import basketql
from basketql.cli import commands
from basketql.options.commands import OPTIONS, options_of
from basketql.options.declaration import Group, Options, check_on_spark
from basketql.options.values import COUNT


def test_no_command_has_an_option_twice_and_no_option_an_unknown_command():
    taken = Counter((command, each.name) for each in OPTIONS for command in each.commands)
    assert set(taken.values()) == {1}
    assert {command for command, _ in taken} == commands.COMMANDS.keys()


def test_options_refer_only_to_options_of_mine():
    for each in OPTIONS:
        named = {*each.excludes, *(each.needs.any_of if each.needs else ()), each.alternative} - {None}
        assert named <= options_of("mine").keys()


def test_new_option_is_checked_and_is_refused_on_spark():
    @dataclass(frozen=True)
    class New(Options):
        max_depth: int | None = Group.SEARCH.option(COUNT, "How deep to go.")

    with pytest.raises(basketql.InputError, match="--max-depth must be a whole number"):
        New(max_depth=0)
    check_on_spark(New())
    with pytest.raises(basketql.InputError, match="On Spark, basketql does not have --max-depth"):
        check_on_spark(New(max_depth=1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_customers": 2}, "--min-customers needs the column of customers"),
        ({"holdout_from": "2026-01-01"}, "--holdout-from needs the column of dates"),
        ({"max_lag": 0}, "--max-lag needs the column of dates"),
        ({"until": "2026-01-01"}, "--until needs the column of dates"),
        ({"seed": 1}, "--seed needs --holdout or --folds"),
        ({"catalog_key": "sku"}, "--catalog-key needs --catalog"),
        ({"top": 5, "by": "store"}, "--top does not go with --by"),
        ({"time": "day", "since": "2026-01-01", "last": "7d"}, "Give --since or --last, not both"),
        ({"name": " "}, "--name must be text that is not empty"),
        ({"max_rules": None}, "--max-rules must be a whole number"),
        ({"spark": "local[1]", "header": False, "layout": "onehot"}, "does not have --layout onehot, --header."),
    ],
)
def test_options_are_refused_before_the_source_is_opened(options, message):
    with pytest.raises(basketql.InputError, match=message):
        basketql.mine("nowhere.csv", **options)


def test_help_of_mine_starts_with_six_options_and_has_each_once():
    text = cli("mine", "--help").stdout
    flags = re.compile(r"^  (--[\w-]+)", re.MULTILINE)
    first = text.split("Main options:")[1].split("\n\n")[0]
    assert flags.findall(first) == [
        "--table",
        "--basket",
        "--item",
        "--min-support",
        "--min-confidence",
        "--max-length",
    ]
    # All but SOURCE, and --help.
    assert len(set(flags.findall(text))) == len(flags.findall(text)) == len(options_of("mine"))


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "basketql", "mine", "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert loaded & {"typer", "pydantic", "rich", "duckdb", "sqlalchemy"} == {"typer"}


def test_mining_a_text_file_loads_only_the_libraries_that_it_needs():
    words = ["mine", write_csv("orders.csv", ["ab"]), "--min-count", "1"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "basketql", *words], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert loaded & {"duckdb", "pandas", "polars", "pyarrow", "pydantic", "sqlalchemy"} == {"duckdb"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mine --min-count ten", "--min-count must be a whole number, not 'ten'."),
        ("mine --min-support 1%", "--min-support must be a number, not '1%'."),
        ("rules --format xls", "--format must be one of table, csv, json, parquet, xlsx, not 'xls'."),
        ("delete", "RUN is missing. See basketql delete --help."),
        ("load orders.csv", "--into is missing. See basketql load --help."),
    ],
)
def test_command_line_names_a_value_that_is_missing_or_of_the_wrong_kind(words, message):
    done = cli(*words.split(), status=2)
    assert message in done.stderr


def test_command_reads_its_job_file_once(monkeypatch, capsys):
    Path("job.toml").write_text(f'source = "{write_csv("orders.csv", ["ab"])}"\njson = true')
    read, read_text = [], Path.read_text
    monkeypatch.setattr(Path, "read_text", lambda path, **how: read.append(path.name) or read_text(path, **how))
    monkeypatch.setattr("basketql.cli.progress.ignore_signals", lambda: None)
    commands.COMMANDS["mine"](config="job.toml")
    assert (json.loads(capsys.readouterr().out)["rule_count"], read.count("job.toml")) == (2, 1)
