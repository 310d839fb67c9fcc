import csv
import io
import json
import os
import pty
import subprocess
import unicodedata

import duckdb
import pytest
from helpers import COMMAND, baskets_of, cli, write_csv, write_database

import basketql


@pytest.fixture
def mined():
    basketql.mine(write_csv("orders.csv", baskets_of("abc*3 ab*2 ac bd*2 cd a")), min_confidence=0)


def sides(**options):
    return ["".join(rule["antecedent"]) + ">" + "".join(rule["consequent"]) for rule in basketql.rules(**options)]


def test_summary_is_on_standard_output_and_progress_on_standard_error():
    done = cli("mine", write_csv("orders.csv", baskets_of("abc*3 ab a")))
    assert "Itemsets  7: 3 of size 1, 3 of size 2, 1 of size 3\n" in done.stdout
    assert "Nothing stands out" in done.stdout
    assert all(text in done.stderr for text in ("Level 2:  3 itemsets", "Level 3:  1 itemset\n", "below 5"))
    assert "\x1b" not in done.stderr


def test_progress_on_a_terminal_shows_the_level_being_counted():
    ours, theirs = pty.openpty()
    arguments = [*COMMAND, "mine", write_csv("orders.csv", baskets_of("abc*3"))]
    subprocess.run(arguments, stderr=theirs, check=True, env={**os.environ, "TERM": "xterm"})
    assert "Level 2:  counting 3 candidates...\r\x1b[K" in os.read(ours, 100_000).decode()


def test_json_summary_and_shown_sql():
    done = cli(
        "mine", write_csv("orders.csv", baskets_of("abc*5 ab ac bc a")), "--min-count", 5, "--json", "--show-sql"
    )
    summary = json.loads(done.stdout)
    assert (summary["run_id"], summary["basket_count"], summary["rule_count"], summary["warnings"]) == (1, 9, 12, [])
    [level_3] = [sql for sql in done.stderr.split(";\n\n") if "CREATE TABLE scratch.main.itemsets_3" in sql]
    assert level_3.count("scratch.bitmaps_2") == 2


def test_run_without_rules_is_exit_0_and_is_stored():
    assert "No rules" in cli("mine", write_csv("orders.csv", baskets_of("ab c")), "--min-count", 5).stderr
    assert json.loads(cli("rules", "--format", "json").stdout) == []
    assert cli("itemsets", "--format", "csv").stdout.startswith("run_id,itemset_id,items")
    assert cli("rules").stderr == "No rules to list.\n"


def test_rules_are_listed_by_lift_then_count_then_sides(mined):
    rules = basketql.rules().to_list(lists=False)
    assert rules == sorted(rules, key=lambda r: (-r["lift"], -r["support_count"], r["antecedent"], r["consequent"]))
    assert sides() == [(rule["antecedent"] + ">" + rule["consequent"]).replace(", ", "") for rule in rules]
    confidences = [rule["confidence"] for rule in basketql.rules(sort="Confidence", limit=5)]
    assert confidences == sorted((rule["confidence"] for rule in rules), reverse=True)[:5]


def test_if_is_any_then_is_only_and_with_is_all(mined):
    assert sorted(sides(if_=["c", "d"], then="b")) == ["ac>b", "c>b", "d>b"]
    assert sorted(sides(if_="c", then=["a", "b"])) == ["ac>b", "bc>a", "c>a", "c>ab", "c>b"]
    assert sides(where="consequent_size = 2 AND confidence > 0.5 -- c") == ["c>ab"]
    assert [row["items"] for row in basketql.itemsets(with_=["a", "c"])] == [["a", "c"], ["a", "b", "c"]]


def test_run_is_chosen_by_id_or_name_or_is_the_newest(mined):
    basketql.mine(write_csv("orders.csv", ["xy"]), name="other")
    assert sides() == sides(run=2) == sides(run="other") == ["x>y", "y>x"]
    assert sides(run="default") == sides(run="1") != sides()
    assert [line.split()[:2] for line in cli("runs").stdout.splitlines()[1:]] == [["1", "default"], ["2", "other"]]


def test_results_file_comes_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("BASKETQL_DB", "elsewhere.duckdb")
    cli("mine", write_csv("orders.csv", ["xy"]))
    assert (sides(), sorted(os.listdir())) == (["x>y", "y>x"], ["elsewhere.duckdb", "orders.csv"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--if", "Milc"], 'Did you mean "milk"'),
        (["--sort", "confidnce"], 'Did you mean "confidence"'),
        (["--run", "defalt"], 'Did you mean "default"'),
        (["--where", "lfit > 1"], '"lift"'),
        (["--where", "antecedent > 1 AND"], "--where"),
        (["--limit", "-1"], "--limit"),
        (["--schema", "other"], "no runs"),
        (["--output", "missing/rules.csv"], "Cannot write"),
        (["--output", "basketql.duckdb", "--format", "csv"], "overwrite"),
        (["--output", "rules.xls"], "--format"),
    ],
)
def test_mistakes_get_the_nearest_names(arguments, message):
    basketql.mine(write_csv("orders.csv", [["milk", "bread"]]))
    assert message in cli("rules", *arguments, status=2).stderr


def test_only_the_table_has_a_default_limit():
    basketql.mine(write_csv("orders.csv", ["abcd"]))
    table = cli("rules")
    assert (len(table.stdout.splitlines()), "30 more rules" in table.stderr) == (21, True)
    assert len(cli("rules", "--format", "csv").stdout.splitlines()) == 51
    cli("rules", "--output", "rules.parquet")
    assert duckdb.sql("FROM 'rules.parquet'").fetchall() == [
        tuple(row.values()) for row in basketql.rules().to_list(lists=False)
    ]


def test_table_is_aligned_for_chinese_and_shows_control_characters_as_text():
    basketql.mine(write_database("shop.duckdb", [["三元牛奶", "tea"], ["\x1b[2J\n", "x"]]), table="lines")
    lines = cli("rules").stdout.splitlines()
    assert len({sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line) for line in lines}) == 1
    assert (len(lines), lines[1].startswith(r"\x1b[2J\n ⇒ x")) == (5, True)


@pytest.mark.parametrize(("raw", "mark"), [([], "'"), (["--raw"], "")])
def test_csv_guards_formulas_unless_raw(raw, mark):
    formulas = ["=1+1", "+x", "-x", "@x", "\t=x"]
    basketql.mine(write_database("shop.duckdb", [[item] for item in [*formulas, "a=b"]]), table="lines")
    listed = csv.DictReader(io.StringIO(cli("itemsets", "--format", "csv", *raw).stdout))
    assert {row["items"] for row in listed} == {"a=b", *(mark + formula for formula in formulas)}


@pytest.mark.parametrize("arguments", [["--format", "csv"], ["--format", "json"], ["--limit", "9000"]])
def test_piping_into_head_is_quiet(arguments):
    basketql.mine(write_csv("orders.csv", ["abcdefgh"]))
    with subprocess.Popen([*COMMAND, "rules", *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_run_is_stored_when_nobody_reads_its_progress():
    with subprocess.Popen([*COMMAND, "mine", write_csv("orders.csv", ["ab"])], stderr=subprocess.PIPE) as process:
        process.stderr.close()
    assert (process.returncode, sides()) == (0, ["a>b", "b>a"])
