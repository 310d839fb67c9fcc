"""`--companions`, and what `recommend` makes of them."""

import math
import random
from bisect import bisect
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import duckdb
import pandas as pd
import pytest
from blank_store import blank_store
from helpers import SHOP, baskets_of, cli, refusal

import basketql
from basketql.count.duckdb import all_pairs
from basketql.encode.size_classes import class_starts
from basketql.judge import companions as finder


def category_of(item):
    return None if item % 10 == 9 else f"group {item % 4}"


def shop(seed, count=500):
    """Items from common to rare, each often with the next one. Item 0 is in most baskets."""
    chance = random.Random(seed)
    picked = (
        chance.choices(range(1, 70), [n**-1.4 for n in range(1, 70)], k=chance.randint(1, 5)) for _ in range(count)
    )
    return [
        {*items, *(n + 1 for n in items if chance.random() < 0.4), *[0] * (chance.random() < 0.7)} for items in picked
    ]


def lines_of(baskets):
    rows = [(n, str(item), category_of(item), "2026-01-01") for n, items in enumerate(baskets) for item in items]
    return pd.DataFrame(rows, columns=["basket_id", "item", "group", "day"])


def naive_companions(baskets, most, has_categories=False, largest=1_000):
    """{item: [(companion, count, basis)]}, from the definition in docs/reference/statistics.md."""
    counts = Counter(item for basket in baskets for item in basket)
    with_pairs, starts = [basket for basket in baskets if len(basket) > 1], class_starts(Counter(map(len, baskets)))
    lines, by_class, together, weights = Counter(), defaultdict(Counter), Counter(), Counter()
    for basket in with_pairs:
        lines.update(basket)
        by_class[bisect(starts, len(basket))].update(basket)
    for basket in (basket for basket in with_pairs if len(basket) <= largest):
        together.update(permutations(basket, 2))
        weights.update(dict.fromkeys(permutations(basket, 2), Fraction(1, len(basket) - 1)))

    def score(x, y):
        count, weight = together[x, y], weights[x, y]
        usual_weight = sum(Fraction(some[x] * some[y], some.total()) for some in by_class.values())
        usual_count = Fraction(lines[x] * lines[y], len(with_pairs))
        stands_out = count >= 3 and weight - usual_weight > math.sqrt(usual_weight * weight / count)
        return (weight - usual_weight) * count if stands_out and count - usual_count > math.sqrt(usual_count) else 0

    def stage(x, y):
        return 0 if score(x, y) else 1 if has_categories and category_of(x) == category_of(y) is not None else 2

    def place(x, y):
        return bool(stage(x, y)) and 2 * counts[y] > len(baskets), stage(x, y), -score(x, y), -counts[y], str(y)

    return {
        str(x): [
            (str(y), sum({x, y} <= basket for basket in baskets), ["together", "category", "best_sellers"][stage(x, y)])
            for y in sorted(counts.keys() - {x}, key=lambda y, x=x: place(x, y))[:most]
        ]
        for x in counts
    }


def lists_of(summary):
    lists = {}
    for row in summary.companions:
        lists.setdefault(row["item"], []).append((row["companion"], row["support_count"], row["basis"]))
        assert row["rank"] == len(lists[row["item"]])
    return lists


@pytest.mark.parametrize(
    ("most", "options", "largest"),
    [(3, {}, 1_000), (5, {"category": "group"}, 6), (90, {"by": "basket_id % 2", "then": "2"}, 1_000)],
)
def test_companions_equal_their_definition(monkeypatch, most, options, largest):
    monkeypatch.setattr(all_pairs, "_PAIRS_IN_A_RANGE", 900)
    monkeypatch.setattr(all_pairs, "_COMMONEST_ITEMS", most)
    monkeypatch.setattr(finder, "LARGEST_BASKET", largest)
    baskets = shop(most)
    summary = basketql.mine(lines_of(baskets), companions=most, min_support=0.2, db=blank_store(), **options)
    expected = naive_companions(baskets, most, "category" in options, largest)
    assert lists_of(summary) == expected
    assert len({basis for companions in expected.values() for *_, basis in companions}) == 2 + ("category" in options)
    counts = Counter(str(item) for basket in baskets for item in basket)
    for row in summary.companions:
        both, x, y = row["support_count"], counts[row["item"]], counts[row["companion"]]
        assert (row["confidence"], row["lift"], row["item_count"]) == (both / x, both * len(baskets) / (x * y), x)


def test_bag_wholesale_order_and_two_purchases_do_not_lead_a_list():
    chance = random.Random(0)
    baskets = [[f"other {chance.randrange(60)}" for _ in range(chance.randint(1, 6))] for _ in range(3_000)]
    baskets += [["sauce", "pasta", *basket] for basket in baskets[:200]] + [["sauce", "truffle"]] * 2
    baskets = [basket + ["bag"] * (chance.random() < 0.7) for basket in baskets]
    baskets += [["sauce", *(f"rare {n}" for n in range(300))]]
    lists = lists_of(basketql.mine(baskets, companions=3, max_length=2, db=blank_store()))
    assert lists["sauce"][0] == ("pasta", 200, "together")
    assert not {companion for companion, *_ in lists["sauce"]} & {"truffle", "bag", "rare 0"}
    assert {basis for *_, basis in lists["rare 0"]} == {"best_sellers"}
    assert sum(companion == "bag" for companions in lists.values() for companion, *_ in companions) < 0.02 * len(lists)


@pytest.mark.parametrize("baskets", ["a*5", "a*3 b*4", "ab*5"])
def test_baskets_that_show_nothing_get_best_sellers_or_no_list(baskets):
    found = lists_of(basketql.mine(baskets_of(baskets), companions=5, db=blank_store()))
    both = 5 * ("ab" in baskets)
    assert found == ({"a": [("b", both, "best_sellers")], "b": [("a", both, "best_sellers")]} if "b" in baskets else {})


def test_holdout_gives_the_coverage_and_the_hits_of_the_first_five():
    early, late = shop(1, 300), [*shop(2, 200), set(range(150)), {1, 200}]
    lines = lines_of(early + late)
    lines.loc[lines.basket_id >= len(early), "day"] = "2026-02-01"
    summary = basketql.mine(lines, companions=7, time="day", holdout_from="2026-02-01", max_length=2, db=blank_store())
    lists, counts = naive_companions(early, 5), Counter(str(item) for basket in early for item in basket)
    tested = [(str(item), set(map(str, basket))) for basket in late if 2 <= len(basket) <= 100 for item in basket]
    known = [(item, basket) for item, basket in tested if item in lists]
    best = sorted(counts, key=lambda item: (-counts[item], item))
    hits = sum(any(other in basket for other, *_ in lists[item]) for item, basket in known)
    best_hits = sum(bool(basket.intersection([x for x in best if x != item][:5])) for item, basket in known)
    assert list(vars(summary.companion_counts).values())[2:] == pytest.approx(
        [len(tested), len(known) / len(tested), hits / len(known), best_hits / len(known)]
    )
    assert len(known) < len(tested)
    assert "for best sellers" in repr(summary)


def test_command_lists_the_companions_of_an_item():
    assert "`basketql companions`" in cli("mine", SHOP, "--companions", 2).stdout
    assert [line.split()[2] for line in cli("companions", "gin").stdout.splitlines()[1:]] == ["tonic", "limes"]
    assert basketql.companions("GIN").to_list() == basketql.companions("gin").to_list()
    assert 'Did you mean "gin"' in refusal(basketql.companions, "ginn")
    basketql.mine(SHOP)
    assert "Mine with --companions 5" in refusal(basketql.companions)


def test_recommend_falls_back_on_companions_only_where_no_rule_applies():
    baskets = baskets_of("ab*60 cd*4 ce*3 f*40 g")
    basketql.mine(baskets, companions=2, min_count=10, db=(db := blank_store()))
    asked = [["a", "c"], ["c"], ["c", "d"], ["g"]]
    expected = [
        [("b", ["a"], "rule")],
        [("d", ["c"], "together"), ("e", ["c"], "together")],
        [("e", ["c"], "together"), ("f", None, "best_sellers")],
        [("f", None, "best_sellers"), ("c", None, "best_sellers")],
    ]

    def reasons(rows):
        return [(row["item"], row["antecedent"], row["basis"]) for row in rows]

    assert [reasons(basketql.recommend(basket, db=db)) for basket in asked] == expected
    assert reasons(basketql.recommend(asked, db=db)) == [row for rows in expected for row in rows]
    assert db.execute(
        "SELECT antecedent, rule_id IS NULL FROM mining.recommendations ORDER BY basket_id, rank"
    ).fetchall()[:2] == [("a", False), ("c", True)]


def test_companions_offer_a_record_no_second_value_of_its_attribute():
    records = pd.DataFrame({"size": [*"SSML"], "color": ["red", "red", "blue", "red"]})
    summary = basketql.mine(records, layout="attributes", companions=4, min_count=9, db=blank_store())
    assert [row["item"] for row in basketql.recommend("size=S", run=summary)] == ["color=blue", "color=red"]


def test_recommend_says_why_it_has_nothing():
    basketql.mine(baskets_of("ab*60 f*40"), db=(db := blank_store()))
    assert "is in this basket already" in basketql.recommend(["a", "b"], db=db).notes[0]
    assert "No rule of run 1 with a lift above 1 leads from this basket" in basketql.recommend("f", db=db).notes[0]
    assert "leads from any basket" in basketql.recommend([["a", "b"]], db=db).notes[-1]


def test_repeated_recommendations_follow_the_store():
    def offers(*basket):
        return {tuple(row["item"] for row in basketql.recommend(basket)) for _ in range(4)}

    basketql.mine(baskets_of("ab*6 cd*4"), min_count=2)
    assert (offers("a"), offers("C", "caviar"), offers("a*")) == ({("b",)}, {("d",)}, {("b",)})
    basketql.mine(baskets_of("ax*6 cd*4"), min_count=2)
    assert offers("a") == {("x",)}
    basketql.delete(2)
    assert offers("a") == {("b",)}
    with duckdb.connect("basketql.duckdb", config={"enable_external_access": False}) as sealed:
        assert [basketql.recommend("a", db=sealed).to_list()[0]["item"] for _ in range(3)] == ["b"] * 3


def test_online_retail_reaches_63_percent_where_best_sellers_reach_36(public_data):
    columns = {"basket": "InvoiceNo", "item": "StockCode", "time": "InvoiceDate", "where": "Quantity > 0"}
    source = public_data / "real/online_retail.parquet"
    summary = basketql.mine(source, companions=5, holdout_from="2011-10-01", max_length=1, **columns)
    assert round(summary.companion_counts.best_seller_hit_rate, 2) == 0.36
    assert summary.companion_counts.hit_rate >= 0.63
    # Weights alone make postage a companion of 262 products.
    assert len(basketql.companions(where="companion_key = 'DOT'")) < 262
