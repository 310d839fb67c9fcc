"""Figures that others have published or that peers give, on public data."""

import re

import pytest
from helpers import query

import basketql

DB = "basketql.duckdb"
SALES = "real/completejourney_transactions.parquet"


def mine_basket_per_row(file, separator=" ", **options):
    return basketql.mine(file, layout="baskets", separator=separator, **options)


def test_groceries(public_data):
    file = public_data / "real/groceries.csv"
    summary = mine_basket_per_row(file, ",", min_support=0.001, max_consequent=1)
    assert (summary.basket_count, summary.item_count) == (9_835, 169)
    by_size = query(DB, "SELECT count(*) FROM mining.rules GROUP BY antecedent_size ORDER BY antecedent_size")
    assert by_size == [(11,), (1_461,), (3_211,), (939,), (46,)]
    [honey] = basketql.rules(if_="honey", then="whole milk")
    assert (round(honey["confidence"], 4), round(honey["lift"], 6)) == (0.7333, 2.870009)
    assert mine_basket_per_row(file, ",", min_support=0.005, max_consequent=1).rule_count == 120


@pytest.mark.parametrize(("support", "confidence", "rules"), [(0.5, 0.9, 50), (0.01, 0.6, 276_437)])
def test_adult(public_data, support, confidence, rules):
    options = {"min_support": support, "min_confidence": confidence, "max_length": 10, "max_consequent": 1}
    assert mine_basket_per_row(public_data / "real/adult.csv.gz", ",", **options).rule_count == rules


@pytest.mark.parametrize(
    ("name", "count", "itemsets"),
    [("retail", 89, 7_589), ("chess", 1_918, 254_944), ("mushroom", 813, 574_431), ("T10I4D100K", 25, 96_959)],
)
def test_fimi(public_data, name, count, itemsets):
    options = {"min_count": count, "min_confidence": 1, "max_consequent": 1}
    assert mine_basket_per_row(public_data / f"fimi/{name}.dat.gz", **options).itemset_count == itemsets


def test_complete_journey_has_rules_only_at_the_suggested_support(public_data):
    summary = basketql.mine(public_data / SALES, basket="basket_id", item="product_id")
    assert (summary.basket_count, summary.itemset_count, summary.rule_count) == (155_848, 52, 0)
    assert re.search(r"--min-support 0\.001\b", summary.hints[-1])
    summary = basketql.mine(public_data / SALES, basket="basket_id", item="product_id", min_support=0.001)
    assert (summary.itemset_count, summary.rule_count) == (2_092, 15)


def test_wholesale_invoices_are_named_as_the_cause_of_an_explosion(public_data):
    january = {"where": "date_trunc('month', InvoiceDate) = '2011-01-01'", "quantity": "Quantity"}
    file = public_data / "real/online_retail.parquet"
    with pytest.raises(basketql.LimitError, match=r"large baskets.*--max-basket-size 100\."):
        basketql.mine(file, **january)
    summary = basketql.mine(file, **january, max_basket_size=100)
    assert (summary.basket_count, summary.itemset_count, summary.rule_count) == (1_071, 1_613, 1_096)


def test_chess_at_a_low_count_is_refused(public_data):
    with pytest.raises(basketql.LimitError, match="items are together in"):
        mine_basket_per_row(public_data / "fimi/chess.dat.gz", min_count=100)


@pytest.mark.parametrize(
    ("name", "options", "baskets", "items"),
    [
        ("BreadBasket_DMS.csv", {}, 9_531, 95),
        ("BreadBasket_DMS.csv", {"exclude_item": "NONE"}, 9_531, 94),
        ("Groceries_dataset.csv", {"header": False, "basket": [1, 2], "item": 3}, 14_963, 167),
        ("GoodsOrder_utf8.csv", {}, 9_835, 169),
        ("GoodsOrder_gbk.csv", {"encoding": "gbk"}, 9_835, 169),
        ("Groceries.xlsx", {"basket": ["Member_number", "Date"]}, 199, 73),
        ("Market_Basket_Optimisation.csv", {"layout": "baskets"}, 7_501, 119),
        ("retail_dataset.csv", {"layout": "baskets", "basket": "Transaction Number"}, 315, 9),
        ("GroceryStoreDataSet.csv", {"layout": "baskets", "item_separator": ","}, 50, 29),
        ("Cosmetics.csv", {"layout": "onehot", "basket": "Trans."}, 1_000, 14),
    ],
)
def test_files_as_people_have_them(public_data, name, options, baskets, items):
    file = public_data / "wild" / name
    summary = basketql.mine(file, max_length=2, **options)
    assert (summary.basket_count, summary.item_count) == (baskets, items)
    if options.keys() - {"exclude_item"}:
        with pytest.raises(basketql.InputError, match=f"--(no-)?{next(iter(options))}"):
            basketql.mine(file)
