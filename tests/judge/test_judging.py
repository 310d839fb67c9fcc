"""Measures, tests of significance, exclusions and explanations, against arithmetic, SciPy and mlxtend."""

import json
import math
import random

import duckdb
import pandas as pd
import pytest
from belief import independent_baskets
from helpers import SHOP, baskets_of, cli, lines_of, mine
from naive_tests import fisher
from scipy.stats import binomtest

import basketql
from basketql.db.duckdb_engine import open_engine
from basketql.judge.fisher import with_log_p


def rule_of(result, left, right):
    [rule] = [
        rule for rule in basketql.rules(db=result.db) if (rule["antecedent"], rule["consequent"]) == ([*left], [*right])
    ]
    return rule


def test_measures_of_a_known_table():
    rule = rule_of(mine("ab*4 a b*2 c*3", statistics=True), "a", "b")
    bits = sum(
        n / 10 * math.log2(n * 10 / (row * column)) for n, row, column in ((4, 5, 6), (1, 5, 4), (2, 5, 6), (3, 5, 4))
    )
    expected = {
        "support": 0.4,
        "confidence": 0.8,
        "lift": 4 / 3,
        "leverage": 0.1,
        "conviction": 2,
        "zhang": 0.5,
        "jaccard": 4 / 7,
        "kulczynski": 11 / 15,
        "cosine": 0.730297,
        "all_confidence": 2 / 3,
        "max_confidence": 0.8,
        "imbalance": 1 / 7,
        "odds_ratio": 6,
        "phi": 0.408248,
        "chi_squared": 5 / 3,
        "certainty": 0.5,
        "improvement": 0.2,
        "p_value": 11 / 42,
        "coverage": 0.5,
        "added_value": 0.2,
        "yules_q": 5 / 7,
        "relative_risk": 2,
        "mutual_information": bits,
        "null_count": 3,
    }
    assert {name: rule[name] for name in expected} == pytest.approx(expected, rel=1e-5)
    assert {measure["name"] for measure in basketql.measures()} == expected.keys() - {"improvement", "p_value"}


def test_infinite_and_undefined_measures_are_null_and_sort_last():
    result = mine("ab*2 abc*2 ac")
    rule = rule_of(result, "b", "a")
    undefined = {"conviction", "certainty", "odds_ratio", "yules_q", "phi", "chi_squared"}
    assert {measure["name"] for measure in basketql.measures() if rule[measure["name"]] is None} == undefined
    for limit in (None, 3, 11):
        values = [rule["conviction"] for rule in basketql.rules(db=result.db, sort="conviction", limit=limit)]
        known = sorted(
            (rule["conviction"] for rule in basketql.rules(db=result.db, where="conviction > -1")), reverse=True
        )
        assert values == (known + [None] * 12)[: limit or 12]


def test_shared_measures_agree_with_mlxtend(public_data):
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    baskets = [line.split(",") for line in (public_data / "real/groceries.csv").read_text().splitlines()]
    onehot = pd.DataFrame([dict.fromkeys(map(str.strip, basket), True) for basket in baskets]).notna()
    theirs = association_rules(fpgrowth(onehot, 0.005, use_colnames=True), min_threshold=0)
    basketql.mine(public_data / "real/groceries.csv", layout="baskets", min_support=0.005, min_confidence=0)
    ours = {(frozenset(rule["antecedent"]), frozenset(rule["consequent"])): rule for rule in basketql.rules()}
    assert len(ours) == len(theirs) > 0
    names = {
        name: name
        for name in ("support", "confidence", "lift", "leverage", "conviction", "jaccard", "certainty", "kulczynski")
    }
    names |= {"zhang": "zhangs_metric", "coverage": "antecedent support"}
    for rule in theirs.to_dict("records"):
        found = ours[rule["antecedents"], rule["consequents"]]
        assert [found[name] for name in names] == pytest.approx([rule[name] for name in names.values()])


def test_p_values_are_within_a_ten_thousandth_of_scipy_from_tiny_tables_to_a_billion():
    chance = random.Random(1)
    tables = {
        (both, x, y, n)
        for n in range(1, 8)
        for x in range(n + 1)
        for y in range(n + 1)
        for both in range(max(x + y - n, 0), min(x, y) + 1)
    }
    for total in [round(10 ** chance.uniform(1, 9)) for _ in range(500)] + [10**9] * 100:
        margins = [max(round(total ** chance.random() / 2), 1) for _ in "xy"]
        x, y = [chance.choice([margin, total - margin]) for margin in margins]
        spread = math.sqrt(x * y * (total - x) * (total - y) / total**3) + 1
        both = round(x * y / total + chance.choice([-3, -0.5, 0, 0.5, 2, 6, 30]) * spread)
        tables.add((min(max(both, x + y - total, 0), x, y), x, y, total))
    columns = "support_count, antecedent_count, consequent_count, basket_count"
    with open_engine() as engine:
        tested = with_log_p(engine, f"(FROM (VALUES {', '.join(map(str, tables))}) AS t({columns}))")
        found = engine.run(f"FROM {tested}")
    assert len(found) == len(tables)
    for *table, log_p in found:
        assert math.exp(log_p) == pytest.approx(fisher(*table), rel=1e-4, abs=1e-300), table


def test_improvement_of_known_rules():
    result = mine("abc*2 ac*2 a ab d*4", statistics=True)
    assert rule_of(result, "ab", "c")["improvement"] == 0
    assert min(rule_of(result, left, "c")["improvement"] for left in "ab") > 0


def test_kinds_of_known_itemsets():
    def listed(result, kind):
        return {"".join(row["items"]) for row in basketql.itemsets(db=result.db, kind=kind)}

    whole = mine("abc*2 ab a d", min_support=0.4)
    assert [listed(whole, kind) for kind in ("maximal", "closed", "generator")] == [
        {"abc"},
        {"a", "ab", "abc"},
        {*"abc"},
    ]
    cut = mine("abc*2 ab a d", min_support=0.4, max_length=2, kinds=True)
    assert (listed(cut, "closed"), listed(cut, "maximal")) == ({"a", "ab"}, set())
    with pytest.raises(basketql.InputError, match="--kinds"):
        listed(mine("abc*2 ab a d", min_support=0.4, max_length=2), "closed")
    assert listed(mine("abc*2 ab a d", min_support=0.4, max_length=3), "maximal") == {"abc"}


@pytest.mark.parametrize(
    ("name", "count", "closed"),
    [
        *(("retail", 89, 7_572), ("retail", 177, 2_691), ("chess", 1_918, 98_392), ("chess", 2_557, 5_083)),
        *(("mushroom", 813, 4_885), ("mushroom", 1_625, 1_197), ("T10I4D100K", 100, 26_806)),
    ],
)
def test_closed_itemsets_of_public_data(public_data, name, count, closed):
    file = public_data / f"fimi/{name}.dat.gz"
    basketql.mine(file, layout="baskets", separator=" ", min_count=count, min_confidence=1, max_consequent=1)
    assert len(basketql.itemsets(kind="closed")) == closed


def test_independent_items_give_hundreds_of_rules_and_hardly_ever_a_significant_one():
    """benchmarks/belief.py does this for 100 data sets."""
    assert basketql.mine(independent_baskets(0)).rule_count > 200
    assert sum(basketql.mine(independent_baskets(seed), significant=True).rule_count > 0 for seed in range(10)) <= 1


def test_planted_pairs_are_significant_and_are_not_padded():
    basketql.mine(independent_baskets(1, planted=20), significant=True)
    found = {frozenset(rule["antecedent"] + rule["consequent"]) for rule in basketql.rules()}
    assert found == {frozenset([f"x{n}", f"y{n}"]) for n in range(20)}


def test_max_rules_counts_the_rules_that_are_kept():
    assert (
        basketql.mine(SHOP, significant=True, min_confidence=0.5, max_rules=20).rule_count
        < 20
        < basketql.mine(SHOP, max_consequent=1).rule_count
    )
    with pytest.raises(basketql.LimitError):
        basketql.mine(SHOP, significant=True, max_rules=5)


def milks(total):
    return duckdb.sql(f"""
        SELECT range AS basket_id, unnest([if(range < 6000, 'A', ''), if(range BETWEEN 2000 AND 9499, 'B', '')]) AS item
        FROM range({total})""").df()


@pytest.mark.parametrize(
    ("total", "said", "unsaid"),
    [
        (10_000, ["simply popular", "These repel"], "strong"),
        (1_000_000, ["Lift is 89 because 99% of baskets hold neither; Kulczynski is 0.6", "strong"], "repel"),
    ],
)
def test_explanation_is_the_same_from_the_store_and_from_the_source(total, said, unsaid):
    basketql.mine(milks(total), min_count=1, min_confidence=0.99)
    stored, counted = (basketql.explain(source, if_="A", then="B") for source in (None, milks(total)))
    assert vars(stored) | {"origin": "", "missing": ""} == vars(counted) | {"origin": "", "missing": ""}
    assert (stored.support_count, stored.measures["null_count"]) == (4_000, total - 9_500)
    assert stored.confidence_interval == pytest.approx(tuple(binomtest(4_000, 6_000).proportion_ci(method="wilson")))
    reading = " ".join(stored.reading)
    assert all(words in reading for words in [*said, "not cause"])
    assert unsaid not in reading


def test_explanation_names_simpler_rules_few_baskets_and_one_customer():
    lines = pd.DataFrame(lines_of(baskets_of("abc*2 ac*2 a ab d*4")), columns=["basket_id", "item"])
    lines["shopper"] = lines.basket_id // 2
    basketql.mine(lines, min_count=1, customer="shopper")
    for found in (
        basketql.explain(if_=["b", "a"], then="c"),
        basketql.explain(lines, if_=["b", "a"], then="c", customer="shopper"),
    ):
        assert [(rule.antecedent, rule.confidence) for rule in found.simpler_rules] == [
            (["a"], 2 / 3),
            (["b"], 2 / 3),
            ([], 0.4),
        ]
        assert all(
            words in " ".join(found.reading) for words in ("too few baskets", "redundant", "mostly one customer")
        )


def test_count_that_was_not_stored_is_never_shown_as_zero():
    cli("mine", SHOP)
    assert "fewer than 20" in cli("explain", "--if", "gin", "--if", "tea", "--then", "rice").stdout
    assert (
        json.loads(cli("explain", "--if", "gin", "--if", "tea", "--then", "rice", "--json").stdout)["support_count"]
        is None
    )
    cli("mine", SHOP, "--max-length", 2)
    assert "unknown" in cli("explain", "--if", "gin", "--if", "limes", "--then", "tonic").stdout


def test_commands_for_judging():
    cli("mine", SHOP, "--significant", "--holdout", 0.3, "--exclusions", "--min-support", 0.02)
    assert "p_value  holds" in cli("rules", "--sort", "p_value").stdout
    assert [rule["p_value"] for rule in basketql.rules(sort="p_value", limit=4)] == sorted(
        rule["p_value"] for rule in basketql.rules()
    )[:4]
    assert "coffee  tea" in cli("exclusions", "--with", "tea").stdout
    assert "It holds in the held-out baskets" in cli("explain", "--if", "pasta", "--then", "tomato sauce").stdout
    assert "kulczynski = " in cli("measures").stdout
    assert "--value" in cli("rules", "--sort", "revenue", status=2).stderr
