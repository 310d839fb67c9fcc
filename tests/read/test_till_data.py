"""Quantities, names, spellings, and tables made by `load`."""

import json
from dataclasses import asdict
from datetime import date
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from helpers import cli, mine_source, query
from naive import naive_mine

import basketql
from basketql.common.results import LineCounts

TILL = """receipt,sku,name,qty
1,A1,Milk,2
1,A1,Milk,-1
1,B2,Bread,0.1
1,B2,Bread,0.2
1,B2,Bread,-0.3
1,BAG,Carrier bag,1
2,A1,damaged,-1
3,BAG,Carrier bag,1
4,A1,,1
4,C3,Milk,1
4,D4,,1
4,E5,Tea,1
4,E5,Chai,1
4,F6,Jam,
4,,,1
,A1,Milk,-1
"""


def save(content, name="till.csv", encoding="utf-8"):
    Path(name).write_text(content, encoding=encoding)
    return name


@pytest.mark.parametrize("content", [TILL, TILL.replace(",", ";").replace("0.", "0,")], ids=["points", "commas"])
def test_voids_cancel_returns_are_no_baskets_and_every_line_is_accounted_for(content):
    result = mine_source(save(content), quantity="qty", item_name="name", exclude_item="Carrier bag")
    assert result.found == naive_mine([["Milk [A1]"], [], ["Milk [A1]", "Milk [C3]", "D4", "Chai"]])
    counts = LineCounts(16, 5, 2, 1, 1, 0, excluded=2, voided=3, returned=1, without_quantity=1)
    assert (result.summary.lines, result.summary.return_baskets) == (counts, 1)
    [run] = basketql.runs(db=result.db)
    assert json.loads(run["line_counts"]).items() >= asdict(counts).items()
    assert result.db.execute("SELECT DISTINCT item FROM mining.rule_items WHERE item_key = 'E5'").fetchall() == [
        ("Chai",)
    ]


def test_negative_quantities_get_a_hint_unless_they_are_dealt_with():
    def is_hinted(source, **options):
        return "--quantity qty" in " ".join(mine_source(source, **options).summary.warnings)

    assert is_hinted(save(TILL))
    assert is_hinted(pd.read_csv("till.csv"))
    assert not is_hinted("till.csv", where="qty > 0")
    assert not is_hinted(save(TILL.replace("-", "")))


def test_item_to_exclude_that_is_missing_or_ambiguous_is_reported():
    warnings = mine_source(save(TILL), exclude_item=["bag", "BAGS"], quantity="qty").summary.warnings
    assert warnings[0] == '--exclude-item "BAGS" matches no item. Did you mean "BAG"?'
    with pytest.raises(basketql.InputError, match="A1, C3"):
        mine_source("till.csv", item_name="name", exclude_item="Milk")


@pytest.mark.parametrize(
    ("cells", "options", "is_sold"),
    [
        (["1,000.5", "-999"], {}, True),
        (["1.000,5", "-999"], {}, True),
        (["1 000", "(1000)"], {}, False),
        (["2", "2-"], {}, False),
        (["02", "\u22122.0"], {}, False),
        (["1,250", "-2"], {"decimal": ","}, False),
        (["1,250", "-2"], {"decimal": "."}, True),
    ],
)
def test_quantities_as_people_spell_them(cells, options, is_sold):
    content = "tid\tsku\tn\n1\ta\t1\n" + "".join(f"1\tb\t{cell}\n" for cell in cells)
    assert mine_source(save(content), quantity="n", **options).found == naive_mine(["ab" if is_sold else "a"])


@pytest.mark.parametrize(("cell", "message"), [("1,250", "--decimal"), ("two", '"two", which is not a number')])
def test_unclear_quantity_is_refused(cell, message):
    with pytest.raises(basketql.InputError, match=message):
        mine_source(save(f"tid\tsku\tn\n1\ta\t1\n1\tb\t{cell}\n"), quantity="n")


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%m/%d/%Y %I:%M %p",
        "%Y-%m-%dT%H:%M:%S+02:00",
    ],
)
def test_where_sees_dates_as_people_spell_them(spelling):
    days = {"a": date(2025, 12, 31), "b": date(2026, 1, 2), "c": date(2026, 2, 1)}
    content = "tid;sku;day\n" + "".join(f"1;{item};{day.strftime(spelling)}\n" for item, day in days.items())
    assert mine_source(save(content), where="day >= '2026-01-01' AND month(day) = 1").found == naive_mine(["b"])


def test_day_or_month_first_is_not_guessed():
    save("tid,sku,day\n1,a,01/02/2026\n1,b,02/01/2026\n")
    with pytest.raises(basketql.InputError, match="--date-format"):
        mine_source("till.csv", where="day < '2026-01-15'")
    assert mine_source("till.csv", where="day < '2026-01-15'", date_format="%m/%d/%Y").found == naive_mine(["a"])
    assert mine_source("till.csv", where="day LIKE '02%'").found == naive_mine(["b"])


SPELLINGS = ["Milk", "Milk", "MILK", " milk ", "Caf\u00e9", "Caf\u00e9", "Cafe\u0301", "47566b", "47566B", "47566B"]


@pytest.mark.parametrize(
    ("is_text", "options", "items", "variants"),
    [
        (True, {}, {"Milk", "Caf\u00e9", "47566b", "47566B"}, 2),
        (True, {"exact_items": True}, set(SPELLINGS), 4),
        (False, {}, set(SPELLINGS), 4),
        (True, {"fold_case": True}, {"Milk", "Caf\u00e9", "47566B"}, 0),
        (False, {"fold_case": True}, {"Milk", "Caf\u00e9", "47566B"}, 0),
    ],
)
def test_spellings_merge_in_text_files_only_unless_overruled(is_text, options, items, variants):
    frame = pd.DataFrame({"tid": ["x", "X"] * 5, "sku": SPELLINGS})
    frame.to_csv("till.csv", index=False)
    result = mine_source("till.csv" if is_text else frame, max_length=1, **options)
    assert {item for (item,) in result.itemsets} == items
    assert (result.summary.basket_count, result.summary.case_variants) == (2, variants)


def test_parts_of_a_key_stay_apart():
    keys = [("1", "23"), ("12", "3"), ("1|", "2"), ("1", "|2"), ("1\\", "|2"), ("1", None)]
    frame = pd.DataFrame([(*key, "a") for key in keys], columns=["store", "receipt", "sku"])
    summary = mine_source(frame, basket=["store", "receipt"]).summary
    assert (summary.basket_count, summary.lines.without_basket) == (5, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "gbk"])
def test_encoding_is_never_guessed(encoding):
    save("tid,sku\n" + "1,tea\n" * 600 + "1,café\n", encoding=encoding)
    with pytest.raises(basketql.InputError, match=f"till.csv, line {1 if encoding == 'utf-16' else 602} .*--encoding"):
        mine_source("till.csv")
    assert mine_source("till.csv", encoding=encoding).found == naive_mine([["tea", "café"]])


def test_loaded_table_mines_like_its_source_and_keeps_the_other_columns():
    save(
        "order_id;product;sku;item;day;price\n1;Milk;007;x;31.01.2026;1,5\n1;Tea;8;x;31.01.2026;2\n2;Milk;9;y;01.02.2026;3\n"
    )
    assert "3" in cli("load", "till.csv", "--item", "product", "--into", "sales.lines").stdout
    assert query("basketql.duckdb", "SELECT sku, day, price FROM sales.lines ORDER BY sku")[0] == (
        "007",
        date(2026, 1, 31),
        1.5,
    )
    assert mine_source("basketql.duckdb", table="sales.lines").found == naive_mine([["Milk", "Tea"], ["Milk"]])


def test_load_replaces_a_table_only_when_told_and_never_a_view_or_results():
    db = duckdb.connect("basketql.duckdb")
    db.execute("CREATE TABLE t AS SELECT 1 AS tid, 2 AS sku; CREATE VIEW v AS SELECT 1")
    basketql.mine(table="t", schema="main", db=db)
    for options, message in (
        ({"into": "T"}, "--replace"),
        ({"into": "v", "replace": True}, "view"),
        ({"into": "stored_rules", "replace": True}, "results"),
        ({"into": "mining.t"}, "results"),
        ({"into": "t", "replace": True, "where": "false"}, "no rows"),
    ):
        with pytest.raises(basketql.InputError, match=message):
            basketql.load(save(TILL), **options)
    db.close()
    basketql.load(table="t", into="t", replace=True)
    assert query("basketql.duckdb", "SELECT basket_id, item FROM t") == [(1, 2)]


def test_missing_marks_do_not_turn_dates_or_numbers_into_text():
    save("tid,sku,day,price\n1,a,NA,11\n1,b,15/01/2026,10\n1,c,25/12/2025,NA\n1,d,15/01/2026,9\n")
    assert mine_source("till.csv", where="day >= '2026-01-01' AND price > 9").found == naive_mine(["b"])
    save("tid,sku,day\n1,a,soon\n1,b,15/01/2026\n1,c,25/12/2025\n")
    with pytest.raises(basketql.InputError, match='"soon"'):
        mine_source("till.csv", where="day >= '2026-01-01'")
