"""Neither basket size nor one customer's habit makes a rule significant, or a pair an exclusion."""

import math
import random
from itertools import combinations

import duckdb
import numpy as np
import pandas as pd
import pytest
from helpers import SHOP, cli, lines_of
from naive_tests import Classes, four_counts
from on_spark import also_on_spark
from scipy.stats import hypergeom
from shuffling import planted, shop

import basketql

SIZES = {
    "any": {},
    "one": {"size": lambda chance: 4},
    "two": {"size": lambda chance: chance.choice([3, 9])},
    "mostly_single": {"size": lambda chance: 1 + int(chance.expovariate(1.5))},
}


def as_naive(baskets, customers=None):
    return [
        {"items": frozenset(items), "size": len(items), "customer": customers and customers[number]}
        for number, items in enumerate(baskets)
    ]


def with_customers(baskets, customers):
    lines = pd.DataFrame(lines_of(baskets), columns=["basket_id", "item"])
    return lines.assign(customer_id=[customers[number] for number in lines.basket_id])


def itemsets_of(rules):
    return {frozenset(rule["antecedent"] + rule["consequent"]) for rule in rules}


@pytest.mark.parametrize("sizes", SIZES)
def test_shuffled_baskets_have_no_significant_rule_exclusion_or_finding(sizes):
    """benchmarks/belief.py does this for real baskets."""
    found = 0
    for seed in range(4):
        baskets, db = shop(seed, **SIZES[sizes]), duckdb.connect()
        tested = basketql.mine(baskets, db=db, min_count=5, significant=True, exclusions=True)
        plain = basketql.mine(baskets, db=db, min_count=10, min_confidence=0.03, max_length=3, holdout=0.3)
        assert plain.rule_count
        found += any([tested.rule_count, tested.exclusion_count, plain.finding_count, plain.holding_count])
    assert found == 0


def test_one_very_common_size_among_others_makes_no_exclusion():
    baskets = shop(1, baskets=20_000, size=lambda chance: 13 if chance.random() < 0.8 else chance.randint(1, 25))
    assert basketql.mine(baskets, max_length=1, exclusions=True).exclusion_count == 0


def test_size_alone_gives_a_high_lift_and_an_adjusted_lift_of_one():
    baskets = shop(1, baskets=10_000)
    basketql.mine(baskets, min_count=400, min_confidence=0, max_length=2, statistics=True)
    rules = pd.DataFrame(basketql.rules().to_list())
    assert (rules.p_value < 1e-9).mean() > 0.9
    assert rules.lift.mean() > 1.4
    assert rules.adjusted_lift.mean() == pytest.approx(1, abs=0.01)
    assert (rules.adjusted_p_value < 0.05).mean() < 0.05
    basketql.mine(baskets, min_count=400, min_confidence=0, max_length=2, folds=4)
    assert 1.5 < pd.DataFrame(basketql.rules().to_list()).folds_held.mean() < 2.5


def test_adjusted_p_value_is_above_the_exact_one_and_near_it():
    baskets = planted(shop(2, baskets=600, items=15), [["i3", "i9"], ["i12", "i14"]], 40, 2)
    basketql.mine(baskets, min_count=5, min_confidence=0, max_length=2, statistics=True)
    naive = as_naive(baskets)
    rules = basketql.rules(sort="adjusted_p_value", limit=30).to_list()
    assert rules[0]["adjusted_p_value"] < 1e-6
    for rule in rules:
        chances = [1.0]
        for _, x, y, n in Classes.of(naive).tables(naive, set(rule["antecedent"]), set(rule["consequent"])):
            chances = np.convolve(chances, hypergeom.pmf(range(min(x, y) + 1), n, x, y))
        exact = sum(chances[rule["support_count"] :])
        assert exact <= rule["adjusted_p_value"] <= 1.5 * exact**0.5


@also_on_spark()
def test_planted_pairs_and_triples_are_found_without_bystanders():
    groups = [[f"i{n}" for n in group] for group in ((20, 21), (25, 38), (28, 29, 30), (33, 35, 39))]
    basketql.mine(planted(shop(3, baskets=6_000), groups, 400, 3), min_count=10, significant=True)
    subsets = {frozenset(items) for group in groups for size in (2, 3) for items in combinations(group, size)}
    assert itemsets_of(basketql.rules()) == subsets
    found = [{*x["antecedent"], *x["consequent"], *filter(None, [x["related_items"]])} for x in basketql.findings()]
    assert sorted(map(sorted, found)) == groups


@pytest.mark.parametrize("kind", [*SIZES, "customers"])
def test_exclusions_equal_the_naive_ones(kind):
    chance = random.Random(4)
    baskets = shop(4, baskets=1_500, items=12, **SIZES.get(kind, {}))
    # i0 and i1 trade places with an item of their own, so that they are never together.
    baskets = [[f"{x}b" if x == "i1" and "i0" in basket else x for x in basket] for basket in baskets]
    customers = [f"c{chance.randrange(900)}" for _ in baskets] if kind == "customers" else None
    source = with_customers(baskets, customers) if customers else baskets
    basketql.mine(source, min_count=5, max_length=1, exclusions=True, customer=customers and "customer_id")
    naive = as_naive(baskets, customers)
    pairs, classes, expected = list(combinations(sorted(set().union(*baskets)), 2)), Classes.of(naive), {}
    for a, b in pairs:
        count, p_value = classes.test_of_repulsion(naive, a, b)
        if p_value <= 0.05 / len(pairs):
            both, x, y, total = four_counts(naive, {a}, {b})
            plain = both * total / (x * y), hypergeom.cdf(both, total, x, y)
            expected[a, b] = pytest.approx((both, count, both / count, p_value, *plain), rel=1e-4)
    names = ("support_count", "expected_count", "adjusted_lift", "adjusted_p_value", "lift", "p_value")
    assert {(x["item_a"], x["item_b"]): tuple(x[name] for name in names) for x in basketql.exclusions()} == expected
    assert ("i0", "i1") in expected


@also_on_spark()
def test_exclusion_is_found_where_large_baskets_hide_it():
    baskets = shop(5, baskets=8_000)
    clashes = [basket for basket in baskets if {"i10", "i11"} <= set(basket)]
    for number, basket in enumerate(clashes[: len(clashes) * 2 // 5]):
        basket[basket.index(f"i{10 + number % 2}")] = f"other{number % 20}"
    basketql.mine(baskets, min_count=100, max_length=1, exclusions=True)
    [pair] = basketql.exclusions()
    assert (pair["item_a"], pair["item_b"]) == ("i10", "i11")
    assert pair["adjusted_lift"] < 1 < pair["lift"]
    assert "These repel" in " ".join(basketql.explain(if_="i10", then="i11").reading)


@pytest.mark.parametrize("options", [{"significant": True}, {"statistics": True, "holdout": 0.3}, {"folds": 3}])
def test_segments_change_no_conclusion_about_the_pooled_baskets(options):
    def conclusions(**more):
        basketql.mine(SHOP, exclusions=True, min_count=15, **options, **more)
        listings = (basketql.exclusions(), basketql.findings(), basketql.rules())
        return [[{name: row[name] for name in row if not name.endswith("_id")} for row in rows] for rows in listings]

    pooled = conclusions()
    assert all(pooled)
    assert conclusions(by="store") == pooled


def test_records_of_attributes_get_fishers_test():
    chance = random.Random(6)
    records = pd.DataFrame({name: chance.choices(["p", "q", "r", None], k=600) for name in "abc"})
    records["d"] = [chance.choice([value, value, "q"]) for value in records.a]
    basketql.mine(records, layout="attributes", min_confidence=0, statistics=True, exclusions=True)
    for row in [*basketql.rules(), *basketql.exclusions()]:
        assert (row["adjusted_lift"], row["adjusted_p_value"]) == pytest.approx((row["lift"], row["p_value"]))
    assert ("a=p", "d=r") in {(pair["item_a"], pair["item_b"]) for pair in basketql.exclusions()}


def test_one_customers_habit_is_no_evidence_and_many_customers_habits_are():
    baskets = planted(shop(7), [["tea", "lemon"]], 60, 7)
    customers = [f"c{number % 1_000}" for number in range(len(baskets))]
    chance = random.Random(7)
    for number in range(120):
        baskets.append(["gin", "tonic", *baskets[number]] if number < 60 else ["i0", "i1", "i2", "cider"])
        customers.append("regular" if number < 60 else f"c{chance.randrange(15)}")
    lines = with_customers(baskets, customers)
    without = basketql.mine(lines, significant=True, max_length=2)
    assert {frozenset(["gin", "tonic"]), frozenset(["tea", "lemon"])} <= itemsets_of(basketql.rules())
    assert "Add --customer customer_id" in without.hints[-1]
    assert basketql.mine(lines, significant=True, max_length=2, customer="customer_id").hints == []
    assert [frozenset(pair) in itemsets_of(basketql.rules()) for pair in (["gin", "tonic"], ["tea", "lemon"])] == [
        False,
        True,
    ]
    summary = basketql.mine(lines, max_length=2, customer="customer_id")
    assert basketql.rules(if_="gin", then="tonic")
    assert [sorted(rule.antecedent + rule.consequent) for rule in summary.best_rules][:1] == [["lemon", "tea"]]
    assert not any("gin" in rule.sentence for rule in summary.best_rules)


def test_customer_column_that_is_the_basket_gets_no_hint():
    lines = with_customers([["a", "b"]] * 20, range(20))
    assert basketql.mine(lines, basket="customer_id").unused_customer_column is None
    assert basketql.mine(lines).unused_customer_column == "customer_id"


def test_opportunity_is_the_gain_over_baskets_of_the_same_size():
    lines = pd.DataFrame(lines_of(planted(shop(8, 8_000), [["i20", "i21"]], 400, 8)), columns=["basket_id", "item"])
    basketql.mine(lines.assign(price=1), value="price", min_confidence=0.1, max_length=2)
    first, second, third = basketql.rules(sort="opportunity", limit=3)
    assert itemsets_of([first, second]) == {frozenset(["i20", "i21"])}
    assert third["opportunity"] < second["opportunity"] / 2


def test_explanation_allows_for_size_from_a_plain_run_a_tested_run_and_a_source():
    baskets, sides = shop(9, baskets=10_000), {"if_": ["i4", "i5"], "then": "i6"}
    naive = as_naive(baskets)
    expected, p_value = Classes.of(naive).test(naive, {"i4", "i5"}, {"i6"})
    counted = basketql.explain(baskets, **sides)
    basketql.mine(baskets, min_confidence=0.1, max_length=3)
    estimated = basketql.explain(**sides)
    basketql.mine(baskets, min_confidence=0.1, max_length=3, statistics=True)
    for exact in (counted, basketql.explain(**sides)):
        assert (exact.measures["expected_count"], exact.measures["adjusted_p_value"]) == pytest.approx(
            (expected, p_value)
        )
        assert (
            f"but {exact.support_count / expected:.1f} times the rate in baskets of the same size" in exact.reading[0]
        )
    assert estimated.measures["expected_count"] == pytest.approx(expected, rel=0.05)
    assert (estimated.is_estimate, counted.is_estimate) == (True, False)
    assert all("Basket size may explain it" in found.reading[1] for found in (counted, estimated))


def test_items_in_baskets_of_one_size_do_not_repel_for_lack_of_room():
    baskets = shop(10, baskets=20_000, size=lambda chance: 2)
    basketql.mine(baskets, min_count=5, min_confidence=0)
    for found in (basketql.explain(source, if_="i0", then="i1") for source in (None, baskets)):
        assert found.measures["lift"] < 0.7
        assert "repel" not in " ".join(found.reading)


def test_exclusion_names_the_finest_category_of_both_items():
    lines = pd.read_csv(SHOP).assign(department="food")
    basketql.mine(lines, category=["category", "department"], exclusions=True, max_length=1)
    category = lines.category[lines["product"] == "tea"].iloc[0]
    [pair] = basketql.exclusions(with_=["tea", "coffee"])
    assert pair["shared_category"] == f"category={category}"
    assert not basketql.exclusions(where="item_a LIKE '%=%' AND item_b LIKE '%=%'")
    assert f"category={category}" in cli("exclusions", "--with", "tea").stdout


def test_real_groceries_keep_their_known_pairs(public_data):
    basketql.mine(public_data / "real/groceries.csv", layout="baskets", min_count=5, significant=True, exclusions=True)
    assert itemsets_of(basketql.rules()) >= {frozenset(["ham", "white bread"]), frozenset(["flour", "sugar"])}
    first = basketql.exclusions().to_list()[0]
    assert (first["item_a"], first["item_b"], first["support_count"]) == ("UHT-milk", "whole milk", 39)
    assert math.isclose(first["expected_count"], 113, rel_tol=0.02)
