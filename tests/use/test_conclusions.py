"""Recommendations, changes and rules that must not depend on an option or a stray line."""

import random

import pandas as pd
import pytest
from helpers import SHOP, baskets_of, cli, mine_source, write, write_csv
from mlxtend.frequent_patterns import apriori, association_rules
from mlxtend.preprocessing import TransactionEncoder

import basketql
from basketql.use.sentences import change_cells

GIN = [["gin", "lime", "tonic"]] * 2 + [["gin", "ice"]] * 3 + [["milk"]]


def offers(baskets, **options):
    """For each basket from a source, checked against the same as a list of items."""
    rows = basketql.recommend(baskets, limit=99, **options).to_list()
    found = [[row["item"] for row in rows if row["basket_id"] == str(n)] for n in range(1, len(baskets) + 1)]
    assert found == [[row["item"] for row in basketql.recommend(basket, **options)] for basket in baskets]
    return found


def test_targeted_run_recommends_by_its_whole_antecedents():
    basketql.mine(GIN, if_="gin", then=["tonic", "ice"])
    assert offers([["gin"], ["gin", "lime"]]) == [["ice"], ["tonic", "ice"]]


@pytest.mark.parametrize("targets", [{"then": ["a", "b"]}, {"if_": "c"}, {"if_": ["c", "d"], "then": "a"}])
def test_recommendations_of_a_targeted_run_are_what_its_rules_say(targets):
    chance = random.Random(3)
    baskets = [chance.sample("abcdefg", chance.randint(1, 5)) for _ in range(200)]
    basketql.mine(baskets, min_confidence=0.3, **targets)
    rules = basketql.rules(where="consequent_size = 1 AND lift > 1").to_list()
    expected = [
        {rule["consequent"][0] for rule in rules if set(rule["antecedent"]) <= set(basket)} - set(basket)
        for basket in baskets[:12]
    ]
    assert list(map(set, offers(baskets[:12]))) == expected != [set()] * 12


def test_source_and_list_match_spellings_names_and_ranges_alike():
    basketql.mine(
        [["Gin", "a1", "tonic"], ["GIN", "A1", "tonic"], ["milk"]], fold_case=True, max_length=2, then="tonic"
    )
    assert offers([["gin"], [" gIn"], ["a1"], ["A1"]]) == [["tonic"]] * 4
    basketql.mine(write("till.csv", "tid,sku,name / 1,7,Gin / 1,8,Tonic / 2,9,Milk"), item_name="name")
    assert offers([["7"], ["Gin"]]) == [["Tonic"]] * 2
    basketql.mine(write("people.csv", "age,ill / 20,no / 30,no / 60,yes / 70,yes"), layout="attributes", bins=2)
    assert offers([["age=65"]]) == [["ill=yes"]]


def test_campaign_for_one_product_reaches_the_baskets_of_a_full_run(public_data):
    source, reached = {"layout": "baskets"}, []
    for target in (None, "whole milk"):
        basketql.mine(public_data / "real/groceries.csv", min_support=0.005, then=target, **source)
        rows = basketql.recommend(public_data / "real/groceries.csv", **source)
        reached.append({row["basket_id"] for row in rows if row["item"] == "whole milk"})
    assert (len(reached[0]), reached[1]) == (1_658, reached[0])


def spirits(*strays):
    lines = [(n, n % 2, *line) for n in range(500) for line in (("gin", "spirits"), ("tonic", "mixers"))]
    lines += [(n, n % 2, "milk", "dairy") for n in range(500, 1000)]
    return pd.DataFrame([*lines, *strays], columns=["tid", "store", "sku", "category"])


def test_stray_line_does_not_make_a_category_an_items_own():
    basketql.mine(spirits((1000, 0, "gin", "mixers")), category="category", by="store", max_length=2)
    for segment, count in ((None, 501), ("0", 251), ("1", 250)):
        rules = basketql.rules(if_="gin", then="category=*", segment=segment)
        assert [(rule["consequent"], rule["support_count"]) for rule in rules] == [(["category=mixers"], count)]


def test_each_segment_has_its_own_categories():
    basketql.mine(
        spirits(*((n, 2, "gin", "mixers") for n in range(1000, 1100))), category="category", by="store", max_length=2
    )
    assert [len(basketql.rules(if_="gin", then="category=mixers", segment=store)) for store in "012"] == [1, 1, 0]


def test_segments_leave_the_pooled_rules_as_they_are():
    write("few.csv", "".join(SHOP.read_text().splitlines(keepends=True)[:1_501]))
    plain, by_store = (mine_source("few.csv", min_support=0.01, **more) for more in ({}, {"by": "store"}))
    assert (by_store.found, by_store.summary.min_count < 10) == (plain.found, True)
    assert {segment["min_count"] for segment in basketql.segments(db=by_store.db)} == {10}


def test_records_without_the_outcome_are_left_out_and_counted():
    rows = ["m,large,yes"] * 30 + ["m,small,"] * 10 + ["f,small,"] * 20 + ["m,,"] * 25 + ["f,?,"] * 5
    write("people.csv", " / ".join(["sex,income,owner", *rows]))
    result = mine_source("people.csv", layout="attributes", then="income=large")
    summary = result.summary
    assert (summary.basket_count, summary.records_without_outcome, summary.lines.without_outcome) == (60, 30, 30)
    assert result.rule(["sex=m"], ["income=large"])["confidence"] == 0.75
    assert basketql.explain("people.csv", layout="attributes", if_="sex=m", then="income=large").antecedent_count == 40
    assert mine_source("people.csv", layout="attributes", then="owner=yes").summary.basket_count == 90


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("WAHR", "FALSCH")])
def test_gap_among_the_zeros_of_a_one_hot_outcome_is_no_zero(yes, no):
    write("flags.csv", " / ".join(["a,churn,tick", *[f"1,{yes},x"] * 3, f"1,{no},", f"0,{no},", "1,,", "1,NA,"]))
    result = mine_source("flags.csv", layout="onehot", then="churn")
    assert (result.summary.records_without_outcome, result.rule(["a"], ["churn"])["confidence"]) == (2, 0.75)
    assert mine_source("flags.csv", layout="onehot", then="tick").summary.basket_count == 7


def test_lift_or_a_test_replaces_the_default_confidence(public_data):
    file = public_data / "real/groceries.csv"
    baskets = [line.split(",") for line in file.read_text().splitlines()]
    encoder = TransactionEncoder().fit(baskets)
    itemsets = apriori(pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_), 0.01)
    theirs = association_rules(itemsets, metric="lift", min_threshold=1)
    assert basketql.mine(file, layout="baskets", min_lift=1).rule_count == len(theirs) == 598
    assert basketql.mine(file, layout="baskets", min_lift=1, min_confidence=0.5).rule_count == 15
    by_default, at_zero, at_half = (
        basketql.mine(file, layout="baskets", significant=True, min_confidence=least).rule_count
        for least in (None, 0, 0.5)
    )
    assert by_default == at_zero > at_half


def test_rules_of_a_fruit_that_goes_out_of_season_vanish_significantly(public_data):
    real = public_data / "real"
    options = {"catalog": real / "completejourney_products.parquet", "item": "product_category", "basket": "basket_id"}
    for month in (7, 11):
        where = f"month(transaction_timestamp) = {month}"
        basketql.mine(
            real / "completejourney_transactions.parquet", where=where, max_length=2, min_confidence=0.2, **options
        )
    changes = [row for row in basketql.diff() if "STONE FRUIT" in row["antecedent"] + row["consequent"]]
    assert len(changes) > 10
    assert {(row["change"], row["is_significant"]) for row in changes} == {("vanished", True)}


def test_collapse_of_a_side_is_significant_though_the_rule_was_near_the_minimum():
    for baskets in ("ab*45 a*155 b*300 bcd*300 e*900", "a*5 b*345 bcd*300 e*900"):
        basketql.mine(baskets_of(baskets), min_count=40, min_confidence=0.2, max_length=2)
    [change] = basketql.diff(where="antecedent = 'a'")
    assert (change["is_significant"], change["new_count_below"]) == (True, 40)
    assert basketql.explain(if_="b", then="e").missing == "fewer than 40"


def two_runs(old, new, **options):
    for source, more in (old, new):
        basketql.mine(source, min_count=10, **options | more)
    return {
        (*row["antecedent"], *row["consequent"]): change_cells(row)
        for row in basketql.diff()
        if row["change"] == "vanished"
    }


def test_diff_states_no_count_for_what_a_run_did_not_look_for():
    def lines(group_of_a):
        rows = [(n, *line) for n in range(50) for line in (("a", group_of_a), ("b", "x"))]
        return pd.DataFrame(rows, columns=["tid", "sku", "group"])

    gone = two_runs((lines("y"), {}), (lines("x"), {}), category="group")
    assert (gone["a", "group=x"][1], gone["a", "group=x"][-1]) == ("not comparable", "unknown")
    assert gone["b", "group=y"][-1] == "fewer than 10"
    assert basketql.explain(if_="a", then="group=x").missing == "unknown"
    for new in ({"exclude_item": "a"}, {"max_length": 1}):
        assert two_runs((lines("x"), {}), (lines("x"), new))["a", "b"][-1] == "unknown"
    respelled = [(write_csv(f"{name}.csv", [[name, "jam"]] * 20), {}) for name in ("tea", "TEA")]
    assert two_runs(*respelled)["tea", "jam"][-1] == "unknown"
    ages = [
        (pd.DataFrame({"age": [n + shift for n in range(60)], "ill": "no", "id": range(60)}), {}) for shift in (20, 21)
    ]
    assert {cells[-1] for cells in two_runs(*ages, layout="attributes", bins=2).values()} == {"unknown"}


def test_rule_whose_antecedent_is_in_no_held_out_basket_is_explained():
    write("lines.csv", "tid,sku,day / 1,a,2026-01-01 / 1,b,2026-01-01 / 2,c,2026-01-01 / 3,c,2026-02-01")
    basketql.mine("lines.csv", time="day", holdout_from="2026-02-01")
    assert "not confirmed in the held-out baskets, of which 0" in cli("explain", "--if", "a", "--then", "b").stdout


def test_catalog_of_two_columns_of_words():
    write("kinds.csv", "produit,rayon / a,frais / b,sec")
    result = mine_source(write("lines.csv", "tid,produit / 1,a / 2,b"), catalog="kinds.csv", category="rayon")
    assert frozenset(["rayon=frais"]) in result.itemsets


def test_item_named_by_a_wildcard_has_its_categories():
    strangers = [(n, 0, "rum", "spirits") for n in range(1000, 1005)]
    basketql.mine(spirits(*strangers), category="category", max_length=2, min_count=2)
    assert [row["item"] for row in basketql.recommend(["ru*"])] == ["category=mixers", "tonic"]
