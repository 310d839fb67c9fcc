"""What differs between segments, on baskets with known differences and with none."""

import random

import pandas as pd
import pytest
from blank_store import blank_store
from helpers import SHOP, cli, refusal
from on_spark import also_on_spark

import basketql

STORES = {"north": 2_400, "south": 1_600, "east": 800}


def mine(extra, sizes=None, **options):
    """Each basket has some of 30 items at random, and what `extra` gives. Returns the baskets by store too."""
    chance, baskets, rows = random.Random(1), {store: [] for store in STORES}, []
    for store, count in STORES.items():
        for number in range(count):
            size = chance.randint(*(sizes or {}).get(store, (2, 8)))
            customer = f"{store} {number % 40}"
            items = {f"item {chance.randrange(30)}" for _ in range(size)} | set(extra(store, customer, chance.random))
            baskets[store].append(items)
            rows += [(f"{store} {number}", item, store, customer) for item in items]
    lines = pd.DataFrame(rows, columns=["basket_id", "item", "store", "payer"])
    basketql.mine(lines, by="store", min_support=0.03, max_length=3, db=(db := blank_store()), **options)
    return basketql.contrasts(db=db).to_list(), baskets, db


def named(contrasts):
    return {(row["segment"], *(row["antecedent"] or ()), row["item_key"], row["direction"]) for row in contrasts}


def assert_counts(contrasts, baskets):
    for row in contrasts:
        left, both = set(row["antecedent"] or ()), set(row["items"])
        own = baskets[row["segment"]]
        rest = [basket for store, some in baskets.items() if store != row["segment"] for basket in some]
        k, n, rest_k, rest_n = (
            sum(items <= basket for basket in some) for some in (own, rest) for items in (both, left)
        )
        assert (row["support_count"], row["basket_count"], row["rate"], row["rest_rate"]) == (
            k,
            n,
            k / n,
            rest_k / rest_n,
        )
        assert row["ratio"] == (pytest.approx(k / n * rest_n / rest_k) if rest_k else None)


def planted(store, customer, draw):
    """Only the east sells skis, and it lacks tea. Gin goes with tonic in the north, where tonic sells no better."""
    gin = draw() < 0.2
    tonic = draw() < ((0.8 if gin else 0.05) if store == "north" else 0.2)
    ski, tea = store == "east" and draw() < 0.1, store != "east" and draw() < 0.1
    return [item for item, is_in in {"gin": gin, "tonic": tonic, "ski": ski, "tea": tea}.items() if is_in]


@also_on_spark()
def test_planted_items_and_rules_are_found_up_and_down_with_the_counts_of_sets():
    contrasts, baskets, db = mine(planted)
    found = named(contrasts)
    assert found >= {("east", "ski", "up"), ("east", "tea", "down"), ("north", "gin", "tonic", "up")}
    assert ("south", "gin", "tonic", "down") in found
    assert not any(item.startswith("item") for row in contrasts for item in row["items"])
    assert_counts(contrasts, baskets)
    [rule] = basketql.rules(db=db, segment="north", where="antecedent = 'gin' AND consequent = 'tonic'")
    assert ("north", rule["rule_key"]) in {(row["segment"], row["rule_key"]) for row in contrasts}
    assert [(row["segment"], row["contrast_count"]) for row in basketql.segments(db=db)] == [
        (store, len(basketql.contrasts(db=db, segment=store))) for store in STORES
    ]


def test_rule_of_three_items_is_found_where_no_pair_differs():
    def third(store, customer, draw):
        a, b = draw() < 0.5, draw() < 0.5
        return ["a"] * a + ["b"] * b + ["c"] * (a == b if store == "south" else draw() < 0.5)

    contrasts, baskets, _ = mine(third)
    assert ("south", "a", "b", "c", "up") in named(contrasts)
    assert {len(row["items"]) for row in contrasts} == {3}
    assert_counts(contrasts, baskets)


def test_item_that_sells_better_does_not_make_a_contrast_of_each_rule_that_leads_to_it():
    contrasts, *_ = mine(lambda store, _, draw: ["ice"] * (draw() < (0.7 if store == "south" else 0.2)))
    assert ("south", "ice", "up") in named(contrasts)
    assert {row["kind"] for row in contrasts} == {"item"}


def test_store_with_larger_baskets_does_not_differ():
    contrasts, baskets, _ = mine(lambda *_: [], {"south": (5, 14)}, min_confidence=0.2)
    rates = [sum("item 0" in basket for basket in baskets[store]) / STORES[store] for store in ("south", "north")]
    assert (rates[0] > 1.5 * rates[1], contrasts) == (True, [])


def test_one_customers_habit_is_no_contrast_once_customers_are_named():
    def habit(store, customer, draw):
        return ["caviar"] * (customer == "south 3") + ["ski"] * (store == "east" and draw() < 0.3)

    assert ("south", "caviar", "up") in named(mine(habit)[0])
    assert {row["item_key"] for row in mine(habit, customer="payer")[0]} == {"ski"}


def test_commands_list_contrasts_and_say_when_there_are_none():
    assert "Contrasts" in cli("mine", SHOP, "--by", "hash(order_id) % 3").stdout
    assert "No rate differs" in cli("contrasts").stderr
    assert 'no segment "9"' in refusal(basketql.contrasts, segment=9)
    basketql.mine(SHOP)
    assert "Mine with --by" in refusal(basketql.contrasts)


def test_complete_journey_has_its_seasons_by_month_and_nothing_by_chance(public_data):
    catalog = {"catalog": public_data / "real/completejourney_products.parquet", "item": "product_category"}
    lines = public_data / "real/completejourney_transactions.parquet"
    by_month = basketql.mine(lines, by="month(transaction_timestamp)", max_length=2, companions=1, **catalog)
    top = {(row["segment"], row["item_key"].split()[0]) for row in by_month.contrasts.head(10)}
    assert top >= {("10", "HALLOWEEN"), ("4", "EASTER"), ("12", "CHRISTMAS")}
    assert [row["companion"] for row in basketql.companions("PASTA SAUCE")] == ["DRY NOODLES/PASTA"]
    by_chance = basketql.mine(lines, by="hash(household_id) % 6", customer="household_id", max_length=2, **catalog)
    assert by_chance.segments.contrast_count == 0
