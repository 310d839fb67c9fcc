"""Known cases and mistakes for --by, --category, --catalog, --top, time windows and `recommend`."""

import json
from datetime import date
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from helpers import SHOP, baskets_of, cli, mine, mine_source, query
from naive import naive_mine
from on_spark import also_on_spark

import basketql
from basketql.options import settings


def frame(columns, *rows):
    return pd.DataFrame(rows, columns=columns.split())


def stores(**spelled):
    rows = [
        (f"{store}{n}", item, store)
        for store, text in spelled.items()
        for n, basket in enumerate(baskets_of(text))
        for item in basket
    ]
    return frame("basket_id item store", *rows)


@also_on_spark(cases=1)
@pytest.mark.parametrize("min_count", [1, None])
def test_pooling_alone_can_create_a_rule(min_count):
    lines = stores(one="ab*16 a*4 b*4 c", two="ab a*4 b*4 c*16")
    basketql.mine(lines, by="store", min_count=min_count, min_confidence=0)
    lifts = "SELECT {}, lift FROM mining.latest_{}rules WHERE antecedent = 'a' ORDER BY ALL"
    assert query("basketql.duckdb", lifts.format("name", "")) == [("default", 1.36)]
    assert (
        query("basketql.duckdb", lifts.format("segment", "segment_"))
        == [("one", 1), ("two", 1)][: 2 if min_count else 1]
    )
    stored, counted = basketql.explain(if_="a", then="b"), basketql.explain(lines, by="store", if_="a", then="b")
    assert all("Pooling alone creates it" in " ".join(found.reading) for found in (stored, counted))
    assert [segment.support_count for segment in stored.segments] == [16, 1 if min_count else None]


def test_rule_that_holds_in_its_segments_is_not_put_down_to_pooling():
    cli("mine", SHOP, "--by", "store")
    shown = cli("explain", "--if", "pasta", "--then", "tomato sauce").stdout
    assert "Harbour" in shown
    assert "Pooling" not in shown
    assert "coffee ⇒ croissant" in cli("rules", "--segment", "Station", "--if", "coffee").stdout
    assert 'Did you mean "Station"' in cli("rules", "--segment", "Statoin", status=2).stderr
    assert len(cli("segments").stdout.splitlines()) == 4


def test_basket_whose_lines_disagree_is_named_but_times_are_the_baskets():
    lines = frame("tid sku store at", (7, "a", "north", "2026-01-31 23:59"), (7, "b", None, "2026-02-01 00:01"))
    with pytest.raises(basketql.InputError, match=r'basket "7" disagree on --by store: "\(none\)" and "north"'):
        basketql.mine(lines, by="store")
    lines.to_csv("till.csv", index=False)
    for options in ({"time": "at"}, {}):
        basketql.mine("till.csv", by='month("at")', **options)
        assert [row["segment"] for row in basketql.segments()] == ["1"]


@also_on_spark(cases=1)
@pytest.mark.parametrize("limit", [{"max_itemsets": 300}, {"max_rules": 300}])
def test_limit_names_the_segment(limit):
    lines = stores(big="xy*200", small="abcdefghij*10")
    with pytest.raises(basketql.LimitError, match='segment "small"'):
        basketql.mine(lines, by="store", min_support=0.1, **limit)


DRINKS = frame(
    "tid sku", (1, "cola"), (1, "juice"), (2, "cola"), (2, "chips"), (3, "juice"), (4, "chips"), (4, "kind=drinks")
)
PRODUCTS = frame("SKU kind name", ("cola", "drinks", "Cola"), ("juice", "drinks", "Juice"), ("chips", None, "Chips"))


@pytest.mark.parametrize("catalog", ["frame", "file", "table"])
def test_category_counts_once_is_in_no_itemset_with_its_item_and_stays_apart_from_an_item(catalog):
    PRODUCTS.to_csv("products.csv", index=False, sep=";")
    with duckdb.connect("shop.duckdb") as db:
        db.execute("CREATE TABLE lines AS FROM DRINKS; CREATE TABLE products AS FROM PRODUCTS")
    given = {"frame": PRODUCTS, "file": "products.csv", "table": "products"}[catalog]
    result = mine_source("shop.duckdb", table="lines", catalog=given, category="kind", item_name="name")
    drinks = "kind=drinks [category]"
    assert {items: n for items, n in result.itemsets.items() if drinks in items} == {
        frozenset([drinks]): 3,
        frozenset([drinks, "Chips"]): 1,
    }
    assert result.itemsets[frozenset(["kind=drinks"])] == 1
    assert (result.summary.uncatalogued_items, result.summary.uncategorized_items) == (1, 1)


def test_categories_alone_keep_items_that_have_none():
    expected = naive_mine([["drinks"], ["drinks", "chips"], ["drinks"], ["chips", "kind=drinks"]])
    assert mine_source(DRINKS, catalog=PRODUCTS, item="kind").found == expected
    assert (
        mine_source(DRINKS, catalog=PRODUCTS.rename(columns={"SKU": "id"}), catalog_key="id", item="kind").found
        == expected
    )


def test_catalog_gives_categories_to_a_basket_a_row(public_data):
    real = public_data / "real"
    options = {"catalog": real / "groceries_hierarchy.csv", "catalog_key": "item", "category": ["level2", "level1"]}
    summary = basketql.mine(real / "groceries.csv", layout="baskets", max_length=1, min_count=1, **options)
    assert (summary.itemset_count, summary.uncatalogued_items) == (169 + 55 + 10, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"catalog": pd.concat([PRODUCTS, PRODUCTS[:1]]), "category": "kind"}, '2 rows with the SKU "cola"'),
        ({"catalog": PRODUCTS}, "No option names"),
        ({"catalog": PRODUCTS, "category": "kind", "catalog_key": "name"}, "No item of"),
        ({"catalog": PRODUCTS[["kind"]], "category": "kind"}, "--catalog-key"),
        ({"then": "colla"}, 'Did you mean "cola"'),
        ({"min_customers": 2}, "--customer"),
        ({"since": "2026-01-01"}, "--time"),
        ({"holdout_from": "2026-01-01"}, "--time"),
        ({"holdout": 1}, "every basket"),
        ({"time": "sku"}, "not a date"),
        ({"time": "sku", "until": "31/01/2026"}, "written like"),
        ({"value": "sku"}, "not a number"),
        ({"alpha": 0.01}, "needs a test"),
        ({"significant": True, "max_consequent": 2}, "one item"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(basketql.InputError, match=message):
        basketql.mine(DRINKS, **options)


def test_top_records_its_count_and_says_when_fewer_qualify():
    baskets = baskets_of("ab*500 cd*40 ef*3 gh")
    assert [basketql.mine(baskets, top=n).min_count for n in (1, 3, 6)] == [500, 40, 3]
    summary = basketql.mine(baskets, top=7)
    assert (summary.min_count, summary.rule_count) == (2, 6)
    assert "Fewer rules qualify" in summary.hints[0]


def test_top_tries_no_count_that_the_minimum_lift_rules_out():
    # Each side of a rule of a, b and c is in 1 basket in 20, so its lift is exactly 20.
    steps = []
    summary = basketql.mine(baskets_of("abc*50 xy*950"), top=1, min_lift=20, progress=steps.append)
    assert (summary.min_count, summary.rule_count) == (50, 12)
    assert next(step.detail for step in steps if step.stage == "Top") == "trying a count of 51"


@also_on_spark()
def test_top_steps_back_from_a_count_that_passes_a_limit():
    baskets = baskets_of("xy*100 uv*61 abcdefghijkl*60")
    assert basketql.mine(baskets, top=4, max_itemsets=100).min_count == 61
    with pytest.raises(basketql.LimitError, match="Fewer rules than --top 5 qualify in 61 baskets or more"):
        basketql.mine(baskets, top=5, max_itemsets=100)


def test_top_with_a_lift_stops_at_a_lower_limit_unless_one_is_given(monkeypatch):
    monkeypatch.setattr(settings, "_MAX_ITEMSETS_FOR_TOP_LIFT", 10)
    baskets = baskets_of("abcd*50 xy*950")
    with pytest.raises(basketql.LimitError, match="more than 10 frequent itemsets"):
        basketql.mine(baskets, top=1, min_lift=20)
    assert basketql.mine(baskets, top=1, min_lift=20, max_itemsets=18).itemset_count == 18
    assert basketql.mine(baskets, top=3).itemset_count == 18


TIMES = "tid;sku;at\n1;a;30.01.2026 10:00\n2;b;31.01.2026 23:59\n2;c;01.02.2026 00:01\n3;d;01.02.2026 09:00\n4;e;\n"


@pytest.mark.parametrize(
    ("window", "baskets", "resolved"),
    [
        ({"until": "2026-01-31"}, ["a", "bc"], (None, date(2026, 1, 31))),
        ({"since": date(2026, 2, 1)}, ["d"], (date(2026, 2, 1), None)),
        ({"last": "2d"}, ["bc", "d"], (date(2026, 1, 31), date(2026, 2, 1))),
        ({"last": "1d", "until": "2026-01-31"}, ["bc"], (date(2026, 1, 31), date(2026, 1, 31))),
    ],
)
def test_window_never_cuts_a_basket_and_records_its_days(window, baskets, resolved):
    Path("till.csv").write_text(TIMES)
    result = mine_source("till.csv", time="at", **window)
    assert result.found == naive_mine(baskets)
    assert result.db.execute("SELECT since, until FROM mining.runs").fetchone() == resolved
    lines = result.summary.lines
    assert (lines.read, lines.used + lines.outside_window, lines.without_time) == (5, 4, 1)


def test_recommend_on_the_command_line():
    cli("mine", SHOP)
    shown = cli("recommend", "gin", "caviar", "--format", "json")
    assert [(row["item"], row["antecedent"]) for row in json.loads(shown.stdout)] == [("tonic", ["gin"])]
    assert "caviar" in shown.stderr
    assert "tonic  gin" in cli("recommend", "gin").stdout
    cli("recommend", "caviar", status=2)
    assert "mining.recommendations" in cli("recommend", SHOP, "--customer", "date").stderr


def test_nothing_is_recommended_from_a_rule_without_lift():
    assert basketql.recommend("b", db=mine("ab*3 ac*2").db).to_list() == []


def test_scoring_follows_the_runs_spellings_and_ranges_and_refuses_a_source_of_other_items():
    basketql.mine([["Gin", "Tonic"]] * 5 + [["Soap"]] * 5)
    Path("new.csv").write_text("tid,sku\n1,GIN\n2,gin\n2,TONIC\n")
    assert [(row["basket_id"], row["item"]) for row in basketql.recommend("new.csv")] == [("1", "Tonic")]
    with pytest.raises(basketql.InputError, match="No item of the source"):
        basketql.recommend([["caviar"]])
    assert query("basketql.duckdb", "SELECT count(*) FROM mining.recommendations") == [(1,)]
    basketql.mine(
        frame("age dx", *((age, "yes" if age > 75 else None) for age in [*range(1, 101)] * 2)), layout="attributes"
    )
    scored = basketql.recommend(frame("id age", (1, 30), (2, 80), (3, 90)), layout="attributes")
    assert [(row["basket_id"], row["item"]) for row in scored] == [("2", "dx=yes"), ("3", "dx=yes")]
