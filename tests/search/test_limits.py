import random
import re
import string

import duckdb
import pytest
from helpers import baskets_of, cli, fill, mine, write_csv
from on_spark import also_on_spark

import basketql
from basketql.common.measures import MEASURES, Counts
from basketql.encode.baskets import integer_type
from basketql.options.settings import MOST_ITEMSETS, count_for_support
from basketql.store.views import RULE_ID_FACTOR

THIRTY = string.ascii_lowercase + "1234" + "*2"


def refusal(baskets, **options):
    with pytest.raises(basketql.LimitError) as refused:
        mine(baskets, **options)
    return str(refused.value)


def suggestions(message):
    """Each way out that a message offers, as keyword arguments."""
    ways = re.split(r",? or ", re.search(r"(?:sure to fit with|[Tt]ry) (.*?)\.(?: |$)", message)[1])
    return [
        {
            name.replace("-", "_"): float(value) if "." in value else int(value)
            for name, value in re.findall(r"--(\S+) (\S+)", way)
        }
        for way in ways
    ]


@pytest.mark.slow
def test_one_long_basket_twice_is_exit_3_and_stores_nothing(tmp_path):
    done = cli("mine", write_csv("orders.csv", baskets_of(THIRTY)), status=3)
    assert "30 items are together in 2 baskets" in done.stderr
    assert "--max-length" in done.stderr
    assert not (tmp_path / "basketql.duckdb").exists()


@also_on_spark()
def test_length_limit_is_minded_by_the_probe():
    summary = mine(THIRTY, max_length=2, max_itemsets=465, max_rules=870).summary
    assert (summary.itemset_count, summary.rule_count) == (465, 870)


@also_on_spark(cases=1)
@pytest.mark.parametrize(
    "options", [{}, {"max_consequent": 1}, {"max_antecedent": 1}, {"min_confidence": 0.7}, {"min_lift": 1.1}]
)
@pytest.mark.parametrize("baskets", ["abcde*2 fg", "abcd*3 bcde*2 ace abe*2 d"])
@pytest.mark.slow
def test_limits_are_exact(baskets, options):
    full = mine(baskets, **options)
    itemsets, rules = len(full.itemsets), len(full.rules)
    assert mine(baskets, max_itemsets=itemsets, max_rules=rules, **options).found == full.found
    assert "--max-itemsets" in refusal(baskets, max_itemsets=itemsets - 1, **options)
    assert "--max-rules" in refusal(baskets, max_rules=rules - 1, **options)


@also_on_spark()
def test_many_candidates_alone_refuse_nothing():
    every_pair_twice = [[str(a), str(b)] for a in range(30) for b in range(a)] * 2
    assert mine(every_pair_twice, min_count=2, max_itemsets=465).summary.itemset_count == 465


@also_on_spark(cases=1)
@pytest.mark.parametrize("threshold", [{"min_count": 2}, {"min_support": 0.005}])
@pytest.mark.parametrize("limit", [{"max_itemsets": 700}, {"max_rules": 3_000}])
def test_every_suggestion_fits(threshold, limit):
    chance = random.Random(5)
    baskets = [[item for item in "abcdefghijkl" if chance.random() < 0.5] for _ in range(400)]
    ways = suggestions(refusal(baskets, **threshold, **limit))
    assert any(threshold.keys() & way.keys() for way in ways)
    for way in ways:
        assert mine(baskets, **{**threshold, **limit, **way}).summary.itemset_count


@also_on_spark()
@pytest.mark.slow
def test_rules_of_a_long_itemset_are_refused_without_being_made():
    assert re.search(r"--max-rules.*19 items are together", refusal(string.ascii_letters[:19] + "*2"))


@also_on_spark()
@pytest.mark.slow
def test_few_large_baskets_are_named_as_the_cause():
    baskets = [*baskets_of("ab*50 cd*50"), *baskets_of(THIRTY)]
    assert re.search(r'2 baskets of more than 10 items.*"100".*--max-basket-size 10\.', refusal(baskets, min_count=2))
    summary = mine(baskets, min_count=2, max_basket_size=10).summary
    assert (summary.basket_count, summary.large_baskets, summary.lines.in_large_baskets) == (100, 2, 60)


@also_on_spark()
def test_basket_of_100_000_frequent_items_is_named():
    db = duckdb.connect()
    db.execute(
        "CREATE TABLE lines AS SELECT unnest(['guest', i::VARCHAR]) AS basket_id, i AS item FROM range(100000) AS t(i)"
    )
    with pytest.raises(basketql.LimitError, match=r'"guest", with 100,000 items'):
        basketql.mine(table="lines", db=db, min_count=2)
    assert basketql.mine(table="lines", db=db, min_count=3).itemset_count == 0


@also_on_spark(cases=2)
@pytest.mark.parametrize(
    ("baskets", "options", "cause"),
    [
        ("ab*12 c*2000", {"min_support": 0.01}, "--min-support 0.01"),
        ("ab*12 c*30", {"min_count": 50}, "--min-count 50"),
        ("ab*12 c*300", {"min_count": 50, "min_support": 0.1}, "--min-count 50"),
        ("ab*12 a*30 b*40", {"min_count": 10, "min_confidence": 0.5}, "--min-confidence 0.5"),
        ("ab*12 c*3", {"min_count": 10, "min_lift": 2}, "--min-lift 2"),
        ("ab*12 a*30 b*40", {"min_count": 50, "min_confidence": 0.5}, "--min-count 50"),
        ("abc*10 ab*10 ac*10 b*10 c*10", {"min_count": 10, "min_lift": 1.7, "min_confidence": 0.9}, "--min-lift 1.7"),
        ("ab*2 c", {"min_count": 5}, "--min-count 5"),
        ("ab*12", {"max_length": 1}, "two items"),
    ],
)
def test_run_without_rules_names_the_threshold_and_suggests_one_that_finds_some(baskets, options, cause):
    summary = mine(baskets, **options).summary
    assert summary.rule_count == 0
    assert cause in summary.hints[0]
    for way in suggestions(summary.hints[-1]):
        found = mine(baskets, **{**options, **way}).summary
        assert found.rule_count
        assert found.min_count >= 10 or "min_support" not in way


def test_no_support_below_ten_baskets_is_suggested_for_real_data():
    assert "--min" not in mine("ab*9 c*2000", min_support=0.01).summary.hints[-1]


@also_on_spark()
def test_catalogue_beyond_16_bits():
    db = fill(duckdb.connect(), baskets_of("ab*3"))
    db.execute("INSERT INTO lines SELECT 10 + i // 2 * 2 + copy, i FROM range(70000) AS t(i), range(2) AS c(copy)")
    summary = basketql.mine(table="lines", db=db, min_count=2)
    assert summary.itemsets_by_size == {1: 70_002, 2: 35_001}


@pytest.mark.parametrize(
    ("largest", "type_name"),
    [
        (2**15 - 1, "SMALLINT"),
        (2**15, "INTEGER"),
        (2**31 - 1, "INTEGER"),
        (2**31, "BIGINT"),
        (10**14, "BIGINT"),
        (2**63, "HUGEINT"),
    ],
)
def test_integer_types_hold_what_they_are_chosen_for(largest, type_name):
    assert integer_type(largest) == type_name
    assert duckdb.connect().execute(f"SELECT {largest}::{type_name}").fetchall() == [(largest,)]


def test_measures_hold_for_counts_whose_products_pass_64_bits():
    counts = Counts(*(f"{billions * 10**9}::BIGINT" for billions in (4, 5, 8, 20)))
    assert duckdb.connect().execute(f"SELECT {', '.join(m.sql(counts) for m in MEASURES[:3])}").fetchall() == [
        (0.2, 0.8, 2)
    ]
    assert count_for_support(0.07, 10**11) == 7 * 10**9


def test_rule_ids_are_distinct_and_below_2_to_the_53():
    assert MOST_ITEMSETS <= RULE_ID_FACTOR
    assert MOST_ITEMSETS * RULE_ID_FACTOR + MOST_ITEMSETS < 2**53
