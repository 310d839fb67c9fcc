"""Each option of `mine`, and random combinations of them, against the naive miner."""

import random
from datetime import date, timedelta

import duckdb
import pandas as pd
import pytest
from blank_store import blank_store
from naive_options import naive_run
from on_spark import also_on_spark

import basketql
from basketql.count.duckdb import itemsets as duckdb_form
from basketql.store.schema import DETAILS

# Each is one option with what it needs.
OPTIONS = {
    "statistics": {"statistics": True},
    "non_redundant": {"non_redundant": True},
    "significant": {"significant": True, "alpha": 0.4},
    "holdout": {"holdout": 0.4, "seed": 3},
    "holdout_from": {"holdout_from": date(2026, 1, 20), "time": "day"},
    "folds": {"folds": 3},
    "customer": {"customer": "payer"},
    "min_customers": {"customer": "payer", "min_customers": 4},
    "by": {"by": "store"},
    "category": {"category": ["group"]},
    "categories": {"category": ["group", "aisle"], "max_length": 4},
    "if": {"if_": ["f", "g"]},
    "then": {"then": ["g"]},
    "wildcard": {"then": ["a*"]},
    "top": {"top": 12},
    "value": {"value": "price"},
    "support": {"min_support": 0.08},
    "lift": {"min_lift": 1.1},
    "short_antecedents": {"max_antecedent": 1},
    "one_consequent": {"max_consequent": 1},
    "kinds": {"max_length": 3, "kinds": True},
}
ON_SPARK = {"statistics", "non_redundant", "significant", "by", "top", "support", "lift", "kinds"}
ON_SPARK |= {"short_antecedents", "one_consequent", "holdout", "holdout_from", "folds", "if", "then", "wildcard"}
REFUSED = [
    {"holdout", "holdout_from"},
    *({"folds", other} for other in ("holdout", "holdout_from", "top")),
    {"top", "by"},
    *({"kinds", other} for other in ("if", "then", "wildcard")),
]


def random_lines(seed, baskets=150):
    """Items have one group, but for b, and groups one aisle, but for y. c comes with d, and f mostly with g."""
    chance = random.Random(seed)
    lines = []
    for number in range(baskets):
        shares = {"a": 0.5, "a2": 0.3, "b": 0.5, "c": 0.4, "e": 0.2, "f": 0.2, "g": 0.1}
        items = [item for item, share in shares.items() if chance.random() < share] or ["b"]
        items += ["d"] * ("c" in items) + ["g"] * ("f" in items and chance.random() < 0.85)
        store, payer = chance.choice(["north", "north", "south", None]), chance.choice([None, *"pqrstuvw"])
        for item in items:
            group = {"a": "x", "a2": "x", "b": chance.choice("xy"), "c": "y", "f": "z"}.get(item)
            lines.append(
                {
                    "basket_id": number,
                    "item": item,
                    "group": group,
                    "aisle": {"x": "1", "y": chance.choice("12")}.get(group, "3" if item == "e" else None),
                    "store": store,
                    "payer": payer,
                    "day": date(2026, 1, 1) + timedelta(number % 30 + chance.randrange(2)),
                    "price": chance.randrange(1, 40) / 4,
                }
            )
    return lines


def stored(db, segment):
    itemsets = {frozenset(row["items"]): row["support_count"] for row in basketql.itemsets(db=db, segment=segment)}
    columns = ("support_count", "confidence", "lift", *DETAILS)
    rules = {
        (frozenset(row["antecedent"]), frozenset(row["consequent"])): {
            name: float(row[name]) for name in columns if row[name] is not None
        }
        for row in basketql.rules(db=db, segment=segment)
    }
    return itemsets, rules


def assert_equal_to_naive(lines, **options):
    db = blank_store()
    options = {"min_count": 4, "min_confidence": 0.4, **options}
    summary = basketql.mine(pd.DataFrame(lines), db=db, **options)
    expected = naive_run(lines, **options)
    assert (summary.itemset_count, summary.rule_count) == tuple(map(len, expected[None]))
    if options.get("by"):
        counts = {row["segment"]: (row["itemset_count"], row["rule_count"]) for row in basketql.segments(db=db)}
        assert counts == {name: tuple(map(len, found)) for name, found in expected.items() if name}
    for segment, (itemsets, rules) in expected.items():
        found_itemsets, found_rules = stored(db, segment)
        assert found_itemsets == itemsets
        assert found_rules.keys() == rules.keys()
        for sides, rule in rules.items():
            assert found_rules[sides] == pytest.approx(
                {name: float(value) for name, value in rule.items() if value is not None}, rel=1e-5
            ), sides
    return expected


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_equals_the_naive_miner(name):
    _, rules = assert_equal_to_naive(random_lines(1), **OPTIONS[name])[None]
    assert rules


def test_itemsets_in_the_same_baskets_share_their_counts_and_keep_their_own_revenue():
    lines = random_lines(2, baskets=60)
    lines += [line | {"item": item, "price": 20 + ord(item)} for line in lines if line["item"] == "d" for item in "hi"]
    _, rules = assert_equal_to_naive(lines, max_consequent=1, folds=3, customer="payer", value="price")[None]
    short, long = (rules[frozenset(left), frozenset("c")] for left in ("d", "dhi"))
    assert short["support_count"] == long["support_count"]
    assert short["revenue"] < long["revenue"]


def combination(seed, among=OPTIONS):
    chance = random.Random(seed)
    while True:
        names = chance.sample(sorted(among), chance.randint(3, 6))
        if not any(pair <= set(names) for pair in REFUSED):
            return names


@pytest.mark.parametrize("seed", range(30), ids=lambda seed: "+".join(combination(seed)))
def test_random_combinations_equal_the_naive_miner(seed):
    options = {name: value for option in combination(seed) for name, value in OPTIONS[option].items()}
    assert_equal_to_naive(random_lines(seed), **options)


@also_on_spark()
@pytest.mark.parametrize("names", ["holdout", "holdout_from+by", "folds+by", "if+then", "then+by+holdout"])
def test_options_that_count_again_equal_the_naive_miner_on_both_engines(names):
    options = {name: value for option in names.split("+") for name, value in OPTIONS[option].items()}
    _, rules = assert_equal_to_naive(random_lines(1), max_length=3, **options)[None]
    assert rules


@also_on_spark(cases=2)
@pytest.mark.parametrize("seed", range(12), ids=lambda seed: "+".join(combination(seed, ON_SPARK)))
def test_options_of_both_engines_equal_the_naive_miner(seed):
    options = {name: value for option in combination(seed, ON_SPARK) for name, value in OPTIONS[option].items()}
    assert_equal_to_naive(random_lines(seed), **options)


@pytest.mark.parametrize("name", sorted(OPTIONS.keys() - ON_SPARK))
def test_other_options_are_refused_on_spark_before_it_is_reached(name):
    with pytest.raises(
        basketql.InputError, match=f"On Spark.* --{next(iter(OPTIONS[name])).rstrip('_').replace('_', '-')}"
    ):
        basketql.mine("nowhere.parquet", spark="local[1]", **OPTIONS[name])


@pytest.mark.parametrize("pair", REFUSED, ids=lambda pair: "+".join(sorted(pair)))
def test_options_without_a_joint_meaning_are_refused_by_name(pair):
    options = {name: value for option in pair for name, value in OPTIONS[option].items()}
    with pytest.raises(basketql.InputError, match="does not go with") as refused:
        basketql.mine(pd.DataFrame(random_lines(1)), **options)
    assert all(f"--{name.replace('_', '-').replace('wildcard', 'then')}" in str(refused.value) for name in pair)


def test_counting_again_in_slices_and_many_words_changes_nothing(monkeypatch):
    monkeypatch.setattr(duckdb_form, "_LINES_IN_SLICE", 700)
    options = {"customer": "payer", "value": "price", "folds": 2, "by": "store", "then": ["g"]}
    assert_equal_to_naive(random_lines(2, baskets=700), min_count=15, max_length=3, **options)


@pytest.mark.parametrize("options", [{}, {"by": "store"}, {"category": ["group"]}])
@pytest.mark.parametrize("max_length", [None, 1, 2])
def test_kinds_equal_their_definitions(options, max_length):
    lines, db = random_lines(4), duckdb.connect()
    lines += [{**line, "item": "bag", "group": None} for line in lines]
    basketql.mine(pd.DataFrame(lines), db=db, min_count=5, max_length=max_length, kinds=True, **options)
    segment = "north" if "by" in options else None
    itemsets, _ = naive_run(lines, min_count=5, min_confidence=1, **options)[segment]
    total = itemsets[frozenset(["bag"])]
    definitions = {
        "closed": lambda items, n: not any(items < other and m == n for other, m in itemsets.items()),
        "maximal": lambda items, n: not any(items < other for other in itemsets),
        "generator": lambda items, n: n < total and not any(other < items and m == n for other, m in itemsets.items()),
    }
    for kind, holds in definitions.items():
        expected = {items for items, n in itemsets.items() if len(items) <= (max_length or 99) and holds(items, n)}
        assert {frozenset(row["items"]) for row in basketql.itemsets(db=db, kind=kind, segment=segment)} == expected


@pytest.mark.parametrize("options", [{}, {"category": ["group"]}, {"non_redundant": True}])
def test_recommendations_equal_the_best_rule_for_each_missing_item(options):
    lines, db = random_lines(5), duckdb.connect()
    basketql.mine(pd.DataFrame(lines), db=db, min_count=3, min_confidence=0.2, **options)
    rules = [rule for rule in basketql.rules(db=db) if rule["lift"] > 1 and rule["consequent_size"] == 1]
    rules.sort(
        key=lambda r: (
            -r["confidence"],
            -r["lift"],
            -r["support_count"],
            r["consequent"],
            r["antecedent_size"],
            r["rule_id"],
        )
    )
    baskets = pd.DataFrame(lines).groupby("basket_id")["item"].apply(set)
    expected = []
    for number, items in baskets.items():
        held = items | {f"group={line['group']}" for line in lines if line["item"] in items and "category" in options}
        best = {}
        for rule in rules:
            if held >= set(rule["antecedent"]) and rule["consequent"][0] not in held:
                best.setdefault(rule["consequent"][0], rule["rule_id"])
        expected += [(str(number), rank, *offer) for rank, offer in enumerate(list(best.items())[:2], start=1)]
        if number < 6:
            assert [(row["item"], row["rule_id"]) for row in basketql.recommend(items, db=db)] == list(best.items())
    for _ in range(2):
        basketql.recommend(pd.DataFrame(lines), db=db, limit=2)
    found = db.execute("SELECT basket_id, rank, item, rule_id FROM mining.recommendations").fetchall()
    assert sorted(found) == sorted(expected)
    assert len(found) > 100
