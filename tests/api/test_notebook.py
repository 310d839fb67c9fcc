"""What a notebook needs: a summary to go on from, short displays, and sources and frames that behave."""

import json
import os
import pickle
from dataclasses import asdict
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pytest
from blank_store import blank_store
from helpers import SHOP, baskets_of, mine_source, refusal, write

import basketql


def test_summary_reads_its_own_run_from_its_own_store_whatever_came_later():
    first = basketql.mine(baskets_of("ab*9 c*9"), min_count=5, db="mine.duckdb", schema="other")
    second = basketql.mine(baskets_of("xyz*9 c*9"), min_count=5, db="mine.duckdb", schema="other")
    os.chdir(Path.cwd().parent)
    assert (len(first.rules), len(first.itemsets), len(second.rules)) == (2, 4, 12)
    assert [row["sentence"] for row in first.findings] == [rule.sentence for rule in first.best_rules]
    assert [row["item"] for row in basketql.recommend("a", run=first)] == ["b"]
    assert basketql.explain(if_="a", then="b", run=first).support_count == 9
    assert len(basketql.diff(first, second)) == 14
    assert len(pickle.loads(pickle.dumps(first)).rules) == 2
    assert basketql.delete(first) == 1
    assert "no run" in refusal(lambda: first.rules)


def test_memory_holds_the_runs_of_a_process_and_leaves_no_file():
    summary = basketql.mine(SHOP, db=":memory:")
    assert summary.rules.to_list() == basketql.rules(db=":memory:").to_list() != []
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert json.dumps(asdict(summary)) == json.dumps(summary, default=vars)
    assert os.listdir() == []


def test_summaries_rows_and_explanations_show_as_short_text_and_as_harmless_tables():
    baskets = [["<b>$1</b>", "\x1b[2J", *"abcd"]] * 30 + [[*"efghi"], [*"jklmnop"]] * 30
    summary = basketql.mine(baskets, min_support=0.3, max_length=2, db=blank_store())
    explanation = basketql.explain(if_="<b>$1</b>", then="\x1b[2J", run=summary)
    shown = [summary, summary.rules, summary.itemsets, summary.findings, explanation, basketql.profile(baskets)]
    for each in shown:
        assert len(repr(each).splitlines()) < 30
        assert "<table>" in each._repr_html_()
        assert not any(text in each._repr_html_() for text in ("<b>", "\x1b"))
        assert "\x1b" not in repr(each)
    assert "&lt;b&gt;$1" in explanation._repr_html_()
    assert (summary.rules._repr_html_().count("<tr>"), repr(summary.rules).count("first 10 of 92 rules")) == (11, 1)
    rules = summary.rules
    basketql.delete(summary)
    assert "has been deleted" in repr(rules)


def test_sides_of_a_frame_can_be_grouped_and_compared():
    summary = basketql.mine(baskets_of("abc*5"), db=blank_store())
    frame = summary.rules.to_pandas()
    assert frame.groupby("consequent").size()[("c",)] == 3
    assert list(frame[frame["antecedent"] == ("a", "b")]["consequent"]) == [("c",)]
    assert len(frame.merge(summary.itemsets.to_pandas(), left_on="antecedent", right_on="items")) == 12
    assert summary.rules.to_polars().filter(pl.col("antecedent") == ["a", "b"]).height == 1


def test_relation_and_lazy_frame_are_sources():
    expected, own = mine_source(SHOP, min_count=20).found, blank_store()
    assert mine_source(duckdb.sql(f"FROM '{SHOP}'"), min_count=20).found == expected
    assert mine_source(pl.scan_csv(SHOP), min_count=20).found == expected
    own.execute(f"CREATE TEMPORARY TABLE sales AS FROM '{SHOP}'")
    assert basketql.mine(own.table("sales").filter("store = 'Station'"), db=own).basket_count == len(
        set(pd.read_csv(SHOP).query("store == 'Station'").order_id)
    )


@pytest.mark.parametrize("as_file", [True, False])
def test_expressions_use_the_columns_of_a_catalog(as_file):
    lines = pd.DataFrame({"order_id": [1, 1, 2, 2], "sku": ["x", "y", "x", "z"], "shelf": 1})
    file = write("products.csv", "sku,brand,price / x,acme,12 / y,best,9.5 / z,best,100")
    options = {"catalog": file if as_file else pd.read_csv(file), "max_length": 1}

    def items(**more):
        return {item: n for (item,), n in mine_source(lines, **options, **more).itemsets.items()}

    assert items(item="upper(brand)") == {"ACME": 2, "BEST": 2}
    assert items(item="CASE WHEN price > 10 THEN 'dear' ELSE 'cheap' END") == {"dear": 2, "cheap": 1}
    assert items(item_name="brand || ' ' || sku") == {"acme x": 2, "best y": 1, "best z": 1}
    assert items(item="lower(sku)", catalog_key="sku", category="brand[1]")["brand[1]=b"] == 2
    assert 'and "shelf" of the lines' in refusal(items, item="brand || shelf")
    assert 'Did you mean "brand"' in refusal(items, category="upper(brnd)")
    assert "nonsense" in refusal(items, item="upper(brand || nonsense)")


@pytest.mark.parametrize("options", [{"category": "kind"}, {"item": "kind"}])
def test_column_of_a_catalog_does_not_make_the_first_basket_a_header(options):
    catalog = {"catalog": write("kinds.csv", "item,kind / a,x / b,x / c,y"), "catalog_key": "item"}
    baskets = write("baskets.csv", "a,b / a,b / b,c / a,c / c")
    found = mine_source(baskets, layout="baskets", max_length=1, **catalog, **options)
    assert (found.summary.basket_count, max(found.itemsets.values())) == (5, 4)


def test_column_of_names_is_one_basket_and_a_lazy_frame_that_fails_is_bad_input():
    summary, names = basketql.mine(baskets_of("ab*9 c*9"), db=blank_store()), pd.Series(["a", "a"])
    assert [basketql.recommend(each, run=summary).to_list()[0]["item"] for each in (names, names.unique())] == ["b"] * 2
    assert "LazyFrame" in refusal(basketql.mine, pl.scan_csv("nowhere.csv"))
    assert "different stores" in refusal(basketql.diff, summary, basketql.mine([["a"]], db=":memory:"))


def test_values_and_customers_that_say_nothing_get_a_warning_and_endless_values_an_error():
    summary = basketql.mine(SHOP, value="NULL::DOUBLE", customer="NULL::INTEGER", max_length=1, db=blank_store())
    assert [warning.split()[0] for warning in summary.warnings] == ["--value", "--customer"]
    assert "--value must be below 10^18, and a line has inf" in refusal(basketql.mine, SHOP, value="price / 0")


AGES = "id,age,height,town / 1,17,150,a / 2,18,160,a / 3,39.5,170,b / 4,40,180,b / 5,75,190,b / 6,,200,b"


@pytest.mark.parametrize("bins", [["age=18,40,60", 2], ["2", " Age = 18, 40, 60"]])
def test_bins_set_the_edges_of_one_column(bins):
    found = mine_source(write("people.csv", AGES), layout="attributes", bins=bins, max_length=1).itemsets
    assert {item: n for (item,), n in found.items() if not item.startswith("town")} == {
        "age=under 18": 1,
        "age=18 to under 40": 2,
        "age=40 to under 60": 1,
        "age=60 or more": 1,
        "height=150..170": 3,
        "height=180..200": 3,
    }


def test_recommend_finds_the_range_between_two_edges():
    people = write("people.csv", "id,age,town / 1,17,a / 2,18,b / 3,40,c")
    summary = basketql.mine(people, layout="attributes", bins={"age": [18, 40]}, min_count=1, db=blank_store())
    offers = [basketql.recommend(f"age={age}", run=summary).to_list()[0]["item"] for age in (-1, 18, 39.9, 40)]
    assert offers == ["town=a", "town=b", "town=b", "town=c"]


@pytest.mark.parametrize(
    ("bins", "message"),
    [
        ("age=40,18", "rising numbers"),
        ("agee=18", 'Did you mean "age"'),
        ("town=1,2", "not a column of numbers"),
        ("18,40", "such as age=18,40,60"),
        (["age=1", "age=2"], "twice"),
    ],
)
def test_edges_that_cannot_work_are_refused_by_name(bins, message):
    assert message in refusal(basketql.mine, write("people.csv", AGES), layout="attributes", bins=bins)
