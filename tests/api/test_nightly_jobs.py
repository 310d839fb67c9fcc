"""Job files, keys, retention, locks, diff and workbooks."""

import json
import shlex
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import duckdb
import fastexcel
import pytest
from helpers import COMMAND, SHOP, baskets_of, cli, query, write_csv

import basketql
from basketql.store import tables

DB = "basketql.duckdb"


def night(baskets="ab*2", **options):
    return basketql.mine(baskets_of(baskets), **{"min_count": 1, **options})


def latest():
    return query(DB, "SELECT DISTINCT name, run_id FROM mining.latest_rules ORDER BY ALL")


def test_job_file_takes_any_option_and_flags_overrule_it(monkeypatch):
    monkeypatch.setenv("SUPPORT", "0.02")
    monkeypatch.setenv("SHOP", str(SHOP))
    Path("job.toml").write_text(
        'source = "${SHOP}"\nmin-support = "${SUPPORT}"\nmin_confidence = 0.9\nif = ["gin", "pasta"]\n'
        'key = 2027-01-02\nsignificant = true\nname = "$${cost}"\njson = true\ntime = "date"\nuntil = 2027-01-02\n'
    )
    summary = json.loads(cli("mine", "--config", "job.toml", "--min-confidence", 0.5).stdout)
    twin = basketql.mine(config="job.toml", min_confidence=0.5)
    plain = basketql.mine(SHOP, min_support=0.02, min_confidence=0.5, if_=["gin", "pasta"], significant=True)
    assert summary["rule_count"] == twin.rule_count == plain.rule_count > basketql.mine(config="job.toml").rule_count
    assert (summary["key"], summary["name"], summary["until"]) == ("2027-01-02", "${cost}", "2027-01-02")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_suport = 0.1", 'unknown key "min_suport". Did you mean "min_support"'),
        ('significant = "no"', "true or false"),
        ('top = "many"', "whole number"),
        ("top = true", "one value"),
        ('db = "${NOT_SET_ANYWHERE}"', "NOT_SET_ANYWHERE"),
        ("[mine]\ntop = 1", 'unknown key "mine"'),
        ("top = ", "not TOML"),
    ],
)
def test_mistakes_in_a_job_file_are_named(text, message):
    Path("job.toml").write_text(text)
    with pytest.raises(basketql.InputError, match=message):
        basketql.mine(SHOP, config="job.toml")


def test_retry_replaces_its_run_and_an_earlier_key_never_becomes_the_latest():
    night(key="2027-01-01")
    night(key=date(2027, 1, 2))
    night(key="2027-01-01", name="other")
    assert night("cd*2", key="2027-01-01").dropped_runs == [1]
    night(key="2026-12-31")
    assert latest() == [("default", 2), ("other", 3)]
    assert {rule["run_id"] for rule in basketql.rules(run="default")} == {2}
    assert night(key="2027-01-02").dropped_runs == [2]
    assert latest() == [("default", 6), ("other", 3)]
    assert [run["run_id"] for run in basketql.runs()] == [3, 4, 5, 6]


def test_keep_drops_the_older_runs_of_one_name_from_every_table():
    night(name="other")
    for day in "132":
        basketql.mine(
            SHOP, key=day, keep=2, by="store", category="category", exclusions=True, max_length=2, kinds=True, folds=2
        )
        basketql.recommend(SHOP, run="default")
    for table in tables.metadata.sorted_tables:
        if "run_id" in table.c:
            assert query(DB, f"SELECT 1 FROM mining.{table.name} WHERE run_id = 2") == []
    assert [run["key"] for run in basketql.runs()] == [None, "3", "2"]
    assert "Deleted run 3" in cli("delete", 3).stdout
    assert latest() == [("default", 4), ("other", 1)]
    cli("delete", 3, status=2)


@pytest.mark.parametrize("items", ["abcdef", "abcdefghijk"])
@pytest.mark.slow
def test_file_stops_growing_under_keep(items):
    sizes = []
    for _ in range(16):
        night(f"{items}*2", keep=2)
        sizes.append(Path(DB).stat().st_size)
    assert max(sizes[8:]) <= 1.2 * max(sizes[:8])


def test_too_few_rules_leave_last_nights_results():
    night(key="a")
    with pytest.raises(basketql.LimitError, match="--min-rules asks for 3"):
        night("cd*2", key="a", keep=1, min_rules=3, publish="out")
    assert (latest(), Path("out").exists()) == ([("default", 1)], False)


def hold_open():
    script = f"import duckdb; db = duckdb.connect({DB!r}, read_only=True); print(flush=True); input()"
    holder = subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    holder.stdout.readline()
    return holder


def test_locked_file_names_its_holder_and_the_run_is_not_lost():
    night()
    holder = hold_open()
    message = cli("mine", SHOP, "--wait", 0.2, "--key", "k", "--keep", 1, status=4).stderr
    holder.communicate(b"\n")
    assert f"PID {holder.pid}" in message
    for _ in range(2):
        cli(*shlex.split(message.splitlines()[-1])[1:])
    assert [(run["run_id"], run["key"]) for run in basketql.runs()] == [(2, "k")]
    assert len(basketql.rules().to_list()) == basketql.mine(SHOP, name="again").rule_count


def test_locked_file_is_waited_for():
    night()
    holder = hold_open()
    job = subprocess.Popen([*COMMAND, "mine", SHOP], stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True)
    assert any("Rules:" in line for line in job.stderr)
    holder.communicate(b"\n")
    job.communicate(timeout=60)
    assert (job.returncode, len(basketql.runs())) == (0, 2)


def test_four_jobs_started_together_on_a_new_file_all_land():
    jobs = [subprocess.Popen([*COMMAND, "mine", SHOP, "--name", name, "--publish", "out"]) for name in "abcd"]
    assert [job.wait(timeout=120) for job in jobs] == [0] * 4
    assert sorted(run_id for _, run_id in latest()) == [1, 2, 3, 4]
    assert duckdb.sql(
        "SELECT count(DISTINCT name), count(DISTINCT run_id) FROM 'out/latest_rules.parquet'"
    ).fetchall() == [(4, 4)]


def test_diff_tells_a_change_from_a_wobble():
    options = {"min_count": 20, "min_confidence": 0.5}
    night("ab*21 cd*200 ef*100 e*90 f*900 gh*100 g*99 h*900 ij*300 i*20 j*900", **options)
    night("ab*19 c*200 d*200 ef*95 e*100 f*900 gh*100 g*99 h*900 ij*200 i*120 j*900 kl*150", **options)
    changes = {(*row["antecedent"], *row["consequent"]): row for row in basketql.diff()}
    assert {"".join(rule): (row["change"], row["is_significant"]) for rule, row in changes.items()} == {
        **dict.fromkeys(["ab", "ba", "ef"], ("vanished", False)),
        **dict.fromkeys(["cd", "dc"], ("vanished", True)),
        **dict.fromkeys(["kl", "lk"], ("appeared", True)),
        "ij": ("moved", True),
    }
    assert [(changes[rule]["new_count"], changes[rule]["new_count_below"]) for rule in (("a", "b"), ("e", "f"))] == [
        (None, 20),
        (95, None),
    ]
    shown = cli("diff")
    assert "fewer than 20" in shown.stdout
    assert "settings differ" not in shown.stderr
    night(min_count=2)
    assert "--min-count 20 to 2" in cli("diff", 1, 3).stderr
    key = changes["i", "j"]["rule_key"]
    assert query(DB, f"SELECT run_id, support_count FROM mining.rule_history WHERE rule_key = '{key}' ORDER BY 1") == [
        (1, 300),
        (2, 200),
    ]


def test_diff_needs_two_runs():
    night()
    night(name="other")
    with pytest.raises(basketql.InputError, match="nothing to compare"):
        basketql.diff()


def test_workbook_holds_items_as_strings():
    items = ["=1+1", "007", "https://example.org", "<r>x</r>", "{=A1}"]
    cli("mine", write_csv("orders.csv", [items]), "--max-length", 1)
    cli("itemsets", "--output", "items.xlsx")
    sheet = fastexcel.read_excel("items.xlsx").load_sheet(0).to_polars()
    assert (sorted(sheet["items"]), set(sheet["support"])) == (sorted(items), {1})
    assert b"</f>" not in zipfile.ZipFile("items.xlsx").read("xl/worksheets/sheet1.xml")


def test_diff_with_a_targeted_run_says_what_is_unknown():
    basketql.mine(SHOP)
    basketql.mine(SHOP, then="tonic")
    assert "unknown" in cli("diff", "--limit", 100).stdout
    assert not any(change["is_significant"] for change in basketql.diff())


def test_flag_overrules_the_files_other_way_to_say_it():
    Path("job.toml").write_text('time = "date"\nlast = "3d"\n')
    assert basketql.mine(SHOP, config="job.toml", since="2026-10-01").basket_count == 2_000
