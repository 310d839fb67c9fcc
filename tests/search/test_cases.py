"""Textbook examples, and inputs on which other miners have gone wrong."""

import json
import math

import duckdb
import pytest
from helpers import Result, cli, mine, query, write_csv
from on_spark import also_on_spark

import basketql

AWKWARD_ITEMS = ["x,y", "x, y", "it's", 'a"b', "007", "7", "NULL", "<b>", "{{ x }}", "%s", ":name", "a\\b"]


def mine_counts(total, left, right, both):
    db = duckdb.connect()
    db.execute(f"""
        CREATE TABLE lines AS
        SELECT i AS basket_id,
               unnest([if(i < {left}, 'L', NULL), if(i - {left - both} BETWEEN 0 AND {right - 1}, 'R', NULL)]) AS item
        FROM range({total}) AS t(i)""")
    return Result(basketql.mine(table="lines", db=db, min_count=1, min_confidence=0), db)


def test_diapers_and_beer_read_as_in_the_textbook():
    baskets = [["Windeln", "Bier"]] * 20 + [["Windeln"]] * 10 + [["Bier"]] * 20 + [[]] * 50
    cli("mine", write_csv("orders.csv", baskets))
    assert cli("rules").stdout.splitlines()[2].split("  ")[0] == "Windeln ⇒ Bier [20%, 67%]"
    assert query("basketql.duckdb", "SELECT DISTINCT lift FROM mining.rules") == [(5 / 3,)]


@also_on_spark(cases=1)
@pytest.mark.parametrize(
    ("antecedent", "consequent", "support", "confidence"),
    [
        (["Windeln"], ["Bier"], 3 / 5, 3 / 4),
        (["Brot"], ["Milch"], 3 / 5, 1),
        (["Brot", "Windeln"], ["Käse"], 1 / 5, 1 / 2),
    ],
)
def test_five_baskets_of_the_textbook(antecedent, consequent, support, confidence):
    baskets = [
        "Windeln Bier",
        "Windeln Milch Brot Käse",
        "Bier Milch Brot Butter",
        "Windeln Bier Milch Brot",
        "Windeln Milch Bier Butter",
    ]
    rule = mine([basket.split() for basket in baskets]).rule(antecedent, consequent)
    assert (rule["support"], rule["confidence"]) == (support, confidence)


@also_on_spark(cases=1)
@pytest.mark.parametrize(("total", "lift", "neither"), [(10_000, 8 / 9, 500), (1_000_000, 800 / 9, 990_500)])
def test_lift_grows_with_baskets_that_hold_neither_side(total, lift, neither):
    result = mine_counts(total, left=6_000, right=7_500, both=4_000)
    rule = result.rule("L", "R")
    assert (rule["confidence"], result.rule("R", "L")["confidence"], rule["lift"]) == (2 / 3, 8 / 15, lift)
    assert (
        result.summary.basket_count - rule["antecedent_count"] - rule["consequent_count"] + rule["support_count"]
        == neither
    )


@also_on_spark(cases=3)
@pytest.mark.parametrize(
    ("baskets", "options", "rules"),
    [
        ("bdc*2 bd*3 bc b", {"min_support": 0.25, "min_confidence": 0.5}, 7),
        ("abc*2", {}, 12),
        ("abc*2", {"max_consequent": 1}, 9),
        ("abc*2", {"max_consequent": 1, "max_antecedent": 1}, 6),
        ("abc*2", {"max_antecedent": 1}, 9),
        ("abc*3 ab a*4", {"min_confidence": 0.7}, 9),
    ],
)
def test_number_of_rules(baskets, options, rules):
    assert mine(baskets, **options).summary.rule_count == rules


@also_on_spark(cases=1)
@pytest.mark.parametrize(("baskets", "support"), [("ab*7 c*93", 0.07), ("ab*5 c*2", 0.7142857142857143)])
def test_support_is_inclusive(baskets, support):
    assert frozenset("ab") in mine(baskets, min_support=support).itemsets
    assert frozenset("ab") not in mine(baskets, min_support=math.nextafter(support, 1)).itemsets


@also_on_spark()
def test_confidence_is_inclusive_and_single_items_count_as_baskets():
    result = mine("ab*4 a c", min_confidence=0.8)
    assert (result.rule("a", "b")["confidence"], result.summary.basket_count) == (0.8, 6)


@also_on_spark()
def test_item_on_two_lines_counts_once():
    assert mine("abb*2 a c").rule("a", "b")["confidence"] == 2 / 3


@also_on_spark()
def test_item_in_every_basket_is_listed():
    result = mine("ab*3 ac*2")
    assert (result.itemsets[frozenset("a")], result.rule("b", "a")["lift"]) == (5, 1)


@also_on_spark()
def test_consequents_grow_from_confident_rules():
    rules = mine("abc*3 ab a*4", min_confidence=0.7).rules
    assert (frozenset("b"), frozenset("ac")) in rules
    assert frozenset("a") not in {antecedent for antecedent, _ in rules}


@also_on_spark()
def test_lift_does_not_prune():
    rules = mine("abc ab ac b c", min_lift=1.5).rules
    a, bc = frozenset("a"), frozenset("bc")
    assert {sides: values[-1] for sides, values in rules.items()} == {(a, bc): 5 / 3, (bc, a): 5 / 3}


@also_on_spark()
def test_there_is_no_hidden_cap_on_length():
    assert mine("abcdefghijk*2", max_consequent=1).summary.itemset_count == 2_047


@also_on_spark()
def test_support_and_count_must_both_hold():
    assert mine("ab*3 c*7", min_support=0.1, min_count=4).summary.min_count == 4
    assert mine("ab*3 c*7", min_support=0.5, min_count=4).summary.min_count == 5


def test_long_chain_of_items_fits_in_little_memory():
    db = duckdb.connect()
    db.execute("CREATE TABLE lines AS SELECT i AS basket_id, unnest([i, i + 1]) AS item FROM range(100000) AS t(i)")
    summary = basketql.mine(table="lines", db=db, min_count=2, memory_limit="100MB", threads=2)
    assert (summary.itemset_count, summary.rule_count) == (99_999, 0)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("--min-support", value) for value in ("0", "10", "nan", "-0.1")),
        ("--min-confidence", "1.5"),
        ("--min-count", "0"),
        ("--min-lift", "nan"),
        ("--max-length", "0"),
        ("--memory-limit", "4"),
        ("--threads", "0"),
    ],
)
def test_impossible_option_is_named(option, value):
    assert option in cli("mine", write_csv("orders.csv", ["ab"]), option, value, status=2).stderr


def test_source_without_rows_is_named():
    assert "no rows in orders.csv" in cli("mine", write_csv("orders.csv", []), status=2).stderr


def test_awkward_items_and_columns_come_back_as_typed():
    with duckdb.connect("shop.duckdb") as db:
        db.execute('CREATE TABLE t AS SELECT 1 AS "order", unnest(?) AS "Trans. "', [AWKWARD_ITEMS])
    cli("mine", "shop.duckdb", "--table", "t", "--basket", "order", "--item", "Trans. ", "--max-length", 2)
    stored = query("basketql.duckdb", "SELECT DISTINCT item_key, item FROM mining.rule_items")
    assert sorted(stored) == sorted(zip(AWKWARD_ITEMS, AWKWARD_ITEMS, strict=True))
    for item in ("x, y", "%s", ":name", "{{ x }}"):
        listed = json.loads(cli("rules", "--if", item, "--format", "json").stdout)
        assert [rule["antecedent"] for rule in listed] == [[item]] * (len(AWKWARD_ITEMS) - 1)
        assert {rule["consequent"][0] for rule in listed} == set(AWKWARD_ITEMS) - {item}
