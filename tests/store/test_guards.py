"""Stray keys, mistyped dates and late or thin sources never replace good results, here or in a published copy."""

import json
import shlex
from functools import partial
from pathlib import Path

import duckdb
import pytest
from helpers import SHOP, baskets_of, cli, mine_source, query, refusal, write
from postgres_server import run_sql

import basketql

DB = "basketql.duckdb"


class Place:
    """The results file, or a target of jobs that each start from an empty one."""

    def __init__(self, target):
        self.target = target

    def options(self):
        return {"publish": self.target, "db": duckdb.connect()} if self.target else {}

    def night(self, baskets="ab*4", **options):
        return basketql.mine(baskets_of(baskets), **self.options(), **options)

    def keys(self):
        """Those of all runs, and that of the latest."""
        if self.target == "out":
            runs = json.loads(Path("out/current.json").read_text())["runs"]
            runs, ids = (
                [(run["run_id"], run["key"]) for run in runs],
                duckdb.sql("SELECT run_id FROM 'out/latest_rules.parquet'").fetchall(),
            )
        else:
            ask = (lambda sql: run_sql(self.target, sql)) if self.target else (lambda sql: query(DB, sql))
            runs, ids = (
                ask("SELECT run_id, key FROM mining.runs ORDER BY 1"),
                ask("SELECT run_id FROM mining.latest_rules"),
            )
        [latest] = {key for run_id, key in runs if (run_id,) in ids}
        return [key for _, key in runs], latest


@pytest.fixture(params=["results file", "folder", "postgres"])
def place(request):
    return Place(
        request.getfixturevalue("postgres") if request.param == "postgres" else {"folder": "out"}.get(request.param)
    )


@pytest.mark.parametrize("form", ["{}", "build-{}", "2026-12-{}", "v1.{}"])
def test_numbers_in_keys_sort_as_numbers(place, form):
    for number in (8, 9, 10, 11):
        place.night(key=form.format(number), keep=2)
    assert place.keys() == ([form.format(10), form.format(11)], form.format(11))


def test_stray_key_is_refused_before_the_source_is_read(place):
    for key in ("2026-12-01", "2026-12-02"):
        place.night(key=key)
    for key in (
        "test",
        None,
        "9",
        "20261203",
        "2062-12-03",
        "03.12.2026",
        "2026-21-03",
        "20226-12-03",
        "dec",
        "Q4-2026",
    ):
        assert "key" in refusal(basketql.mine, "unread.csv", key=key, keep=1, **place.options())
    assert place.keys() == (["2026-12-01", "2026-12-02"], "2026-12-02")
    place.night(key="2026-12-02T18:00")
    place.night(key="test", name="trial")


@pytest.mark.parametrize(
    ("good", "stray"),
    [
        ("20261201", "202612020"),
        ("2026/12/01", "2062/12/02"),
        ("202611", "206212"),
        ("2026-W49", "2062-W50"),
        ("20261201", "02122026"),
    ],
)
def test_mistyped_date_of_any_spelling_is_refused(good, stray):
    Place(None).night(key=good)
    assert stray in refusal(Place(None).night, key=stray)


@pytest.mark.parametrize(
    "keys",
    [
        ("build-4512-7", "build-4513-1"),
        ("999", "10000"),
        ("2026-12-01T09:00", "2026-12-01 10:00"),
        ("2026-W53-1", "2027-W01-1"),
    ],
)
def test_keys_that_only_look_mistyped_are_in_order(keys):
    for key in keys:
        Place(None).night(key=key)
    assert Place(None).keys()[1] == keys[-1]


def test_released_keys_with_the_day_first_give_way_to_those_with_the_year_first(released):
    for key in ("29.12.2026", "30.12.2026"):
        released_night(released, Place(None), key)
    basketql.mine(SHOP, key="2026-12-31", keep=2)
    assert Place(None).keys() == (["30.12.2026", "2026-12-31"], "2026-12-31")


def test_keys_may_begin_after_runs_without_one(place):
    place.night()
    place.night(key="1")
    assert place.keys() == ([None, "1"], "1")


def test_thin_run_does_not_replace_the_latest(place):
    place.night("ab*10", key="2")
    for key in "23":
        assert "under half the 10" in refusal(place.night, "ab*4", key=key, keep=1, kind=basketql.LimitError)
    assert "asks for 6" in refusal(place.night, "ab*5", key="3", min_baskets=6, kind=basketql.LimitError)
    place.night("ab", key="1")
    assert place.keys() == (["2", "1"], "2")
    place.night("ab*5", key="3")
    place.night("ab", key="4", min_baskets=1)
    assert place.keys()[1] == "4"


def test_run_that_is_no_job_may_be_as_thin_and_late_as_it_likes():
    basketql.mine(SHOP)
    assert basketql.mine(SHOP, time="date", since="2026-12-30", until="2027-06-01").basket_count < 1_000


@pytest.mark.parametrize("window", [[], ["--last", "3d"]])
def test_late_source_is_exit_4(window):
    job = ["mine", SHOP, "--time", "date", "--keep", 1]
    cli(*job, "--until", "2027-01-07")
    assert "8 days before" in cli(*job, *window, "--until", "2027-01-08", status=4).stderr
    cli(*job, "--until", "2027-01-02", "--max-lag", "1d", status=4)
    assert [run["run_id"] for run in basketql.runs()] == [1]
    cli(*job, "--until", "2027-01-08", "--max-lag", "2w")
    cli(*job, "--since", "2026-12-20", status=3)


def test_held_out_baskets_count_as_recent_and_as_baskets():
    options = {"time": "date", "until": "2026-12-31", "keep": 1}
    basketql.mine(SHOP, **options)
    assert basketql.mine(SHOP, holdout_from="2026-11-01", **options).basket_count < 1_000


def shop_with(day, more=""):
    return write("shop.csv", SHOP.read_text().replace("2026-", more or "2026-") + f"99999,{day},Station,gin,drinks,1,1")


def test_basket_in_the_future_does_not_move_the_window():
    plain, stray = (
        mine_source(file, time="date", last="90d", min_count=20) for file in (SHOP, shop_with("2062-01-05"))
    )
    assert (stray.found, stray.summary.until) == (plain.found, "2026-12-31")
    assert (stray.summary.future_baskets, stray.summary.lines.outside_window - plain.summary.lines.outside_window) == (
        1,
        1,
    )


@pytest.mark.parametrize("day", ["2021-01-05", "2012-01-20"])
def test_lone_basket_long_after_the_others_neither_ends_the_window_nor_hides_a_late_source(day):
    assert "add --until 2011-12-31" in refusal(mine_source, shop_with(day, "2011-"), time="date", last="90d")
    assert "late" in refusal(basketql.mine, "shop.csv", time="date", until=day, keep=1, kind=basketql.UnavailableError)


def test_number_that_is_an_id_and_a_name_deletes_nothing():
    runs = [basketql.mine(baskets_of("ab*2"), name=name) for name in ("prod", "1")]
    message = cli("delete", 1, status=2).stderr
    assert [run.run_uuid in message for run in runs] == [True, True]
    cli("rules", "--run", 1, status=2)
    assert len(basketql.runs()) == 2
    cli("delete", runs[1].run_uuid)
    assert [run["name"] for run in basketql.runs()] == ["prod"]


def test_last_run_of_a_target_can_be_deleted_and_its_id_is_not_reused(place):
    place.night(key="1")
    assert basketql.delete(1, target=place.target) == 1
    summary = place.night(key="a")
    assert ((summary.published or summary).run_id, place.keys()) == (2, (["a"], "a"))


def released_night(released, place, key):
    publish = ["--publish", place.target, "--db", f"job-{key}.duckdb"] if place.target else []
    released("mine", SHOP, "--key", key, "--then", "tonic", *publish)


def test_released_store_with_mixed_keys_takes_new_nights_once_the_stray_is_deleted(released, place):
    for key in ("9", "10", "test"):
        released_night(released, place, key)
    assert place.keys() == (["9", "10", "test"], "test")
    message = refusal(basketql.mine, SHOP, key="11", **place.options())
    cli(*shlex.split(message.splitlines()[-1].replace("TARGET_URL", place.target or ""))[1:])
    assert "under half the 2,000" in refusal(place.night, key="11", kind=basketql.LimitError)
    basketql.mine(SHOP, key="8", **place.options())
    assert place.keys() == (["9", "10", "8"], "10")


def test_released_store_gets_findings_and_adjusted_measures_beside_its_old_runs(released, place):
    released_night(released, place, "9")
    [finding, *_] = basketql.mine(SHOP, key="10", statistics=True, **place.options()).best_rules
    if place.target == "out":
        [path] = (run["path"] for run in json.loads(Path("out/current.json").read_text())["runs"] if run["is_latest"])
        ask, table = lambda sql: duckdb.sql(sql).fetchall(), f"'out/{path}/{{}}.parquet'"
    else:
        ask, table = partial(run_sql, place.target) if place.target else partial(query, DB), "mining.latest_{}"
    assert ask(f"SELECT sentence FROM {table.format('findings')} WHERE rank = 1") == [(finding.sentence,)]
    assert ask(f"SELECT bool_and(adjusted_lift > 0) FROM {table.format('rules')}") == [(True,)]
    assert place.keys() == (["9", "10"], "10")


def test_released_results_file_is_read_as_it_is_and_upgrades_whole(released):
    options = ["--by", "store", "--category", "category", "--exclusions", "--holdout", 0.3, "--max-length", 3]
    released("mine", SHOP, *options)
    released("recommend", SHOP)
    released("mine", SHOP, "--then", "tonic", "--name", "tonic")
    assert query(DB, "FROM mining.alembic_version") == [("0002",)]
    names = query(DB, "SELECT table_name FROM information_schema.tables WHERE table_name <> 'alembic_version'")

    columns = {name: ", ".join(f'"{row[0]}"' for row in query(DB, f"DESCRIBE mining.{name}")) for (name,) in names}

    def rows():
        return {name: query(DB, f"SELECT {columns[name]} FROM mining.{name} ORDER BY ALL") for name in columns}

    printed = {command: released(command, "--run", 1).stdout for command in ("rules", "exclusions")}
    segments = sorted(released("segments", "--run", 1).stdout.splitlines())

    def check_commands():
        assert {command: cli(command, "--run", 1).stdout for command in printed} == printed
        # The same rows, which are now listed from the largest.
        assert sorted(cli("segments", "--run", 1).stdout.splitlines()) == segments
        assert "Mine it again" in refusal(basketql.contrasts, run=1)
        assert basketql.recommend("gin", run=2).to_list()[0]["antecedent"] == ["gin"]
        explained = basketql.explain(run=1, if_="gin", then="tonic")
        assert ("holds" in explained.measures, "adjusted_lift" in explained.measures) == (True, False)
        assert "Mine it again" in cli("findings", "--run", 1, status=2).stderr
        assert "Mine it again" in Path(basketql.report(run=1).output).read_text()
        basketql.publish("copy.duckdb", run=1)
        assert len(basketql.rules(db="copy.duckdb")) == len(basketql.rules(run=1))

    before = rows()
    check_commands()
    assert (basketql.upgrade().after, rows()) == ("0006", before)
    check_commands()
    baskets = duckdb.sql(f"SELECT list(product) FROM '{SHOP}' GROUP BY order_id").fetchall()
    assert len(basketql.recommend(SHOP)) == sum("gin" in basket and "tonic" not in basket for (basket,) in baskets)


def test_upgrade_never_replaces_a_view_that_has_a_new_name_of_ours(released):
    released("mine", SHOP)
    with duckdb.connect(DB) as connection:
        connection.execute("CREATE VIEW mining.findings AS SELECT 42")
    assert "needs the name findings" in refusal(basketql.upgrade)
    assert query(DB, "FROM mining.findings") == [(42,)]
