import gzip
import random

import duckdb
import pandas as pd
import polars as pl
import pytest
from helpers import baskets_of, lines_of, mine, mine_source, query, write_csv, write_database
from naive import naive_mine

import basketql
from basketql.common.results import LineCounts

BASKETS = [["milk", "bread"], ["milk", "Käse, alt", "007"], ["7", "milk", "bread"], ["NULL", "#1"], ["12.10", "12.1"]]
EXPECTED = naive_mine(BASKETS)
CLEAN = (
    'order,product\n1,milk\n1,bread\n2,milk\n2,"Käse, alt"\n2,007\n3,7\n3,milk\n3,bread\n'
    "#4,NULL\n#4,#1\n5,12.10\n5,12.1\n"
)


def with_separator(separator):
    return CLEAN.replace(",", separator).replace(f'"Käse{separator} alt"', "Käse, alt")


@pytest.fixture
def shop():
    write_database("shop.duckdb", BASKETS)
    with duckdb.connect("shop.duckdb") as db:
        db.execute(
            "CREATE SCHEMA sales; CREATE VIEW sales.\"All Lines\" AS FROM shop.main.lines; COPY lines TO 'a.parquet'"
        )
    return "shop.duckdb"


@pytest.mark.parametrize(
    "options",
    [
        {"table": "LINES"},
        {"table": "sales.all lines"},
        {"table": '"sales"."All Lines"'},
        {"table": "All Lines", "basket": "Basket_ID", "item": "item || ''"},
        {"query": "SELECT basket_id AS b, item AS i FROM lines -- all of them"},
        {"query": "FROM shop.lines;", "where": "basket_id >= 0 -- all"},
    ],
)
def test_table_view_or_query(shop, options):
    assert mine_source(shop, **options).found == EXPECTED


@pytest.mark.parametrize("source", ["shop.duckdb", "./shop.duckdb", None])
def test_source_and_results_in_one_file(shop, source):
    assert basketql.mine(source, table="lines", db=shop, min_confidence=0).rule_count == len(EXPECTED[1])
    assert query(shop, "SELECT * FROM lines") == lines_of(BASKETS)


def test_source_is_only_read(shop, tmp_path):
    before = (tmp_path / shop).read_bytes()
    mine_source(shop, table="lines")
    with pytest.raises(basketql.InputError):
        mine_source(shop, query="DELETE FROM lines RETURNING *")
    with pytest.raises(basketql.InputError, match="no table or view"):
        mine_source(shop, table="(SELECT * FROM lines)")
    assert (tmp_path / shop).read_bytes() == before


def test_source_is_released_before_mining(shop):
    def write_to_source(step):
        if step.stage == "Level 2":
            with duckdb.connect(shop) as db:
                db.execute("DELETE FROM lines")

    assert mine_source(shop, table="lines", progress=write_to_source).found == EXPECTED
    assert query(shop, "SELECT count(*) FROM lines") == [(0,)]


def test_random_source_is_read_once(shop):
    lines = "SELECT i // 2 AS basket_id, uuid() AS item FROM range(1000) AS t(i)"
    assert mine_source(shop, query=lines).summary.itemsets_by_size == {1: 1_000, 2: 500}


@pytest.mark.parametrize(
    ("source", "options"), [("a.parquet", {}), ("*.parquet", {}), ("a.parquet", {"query": "FROM source"})]
)
def test_parquet(shop, source, options):
    assert mine_source(source, **options).found == EXPECTED


def test_file_name_is_not_a_pattern_when_the_file_exists():
    write_csv("a1.csv", ["xy"])
    assert mine_source(write_csv("a[1].csv", BASKETS)).found == EXPECTED


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": with_separator(";"),
    "tabs": with_separator("\t"),
    "pipes": with_separator("|"),
    "byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("milk\n", "milk\r\n"),
    "no last line end": CLEAN.strip(),
    "empty rows": "\n" + CLEAN.replace("\n3,7", "\n\n,\n  \n3,7") + "\n\n",
    "title": "Sales report\n\n" + CLEAN,
    "padded title": "Sales report,\n,\n" + CLEAN,
    "separator line": "sep=;\n" + with_separator(";"),
    "spaces": CLEAN.replace("1,milk", " 1 , milk\u00a0").replace("order,product", " Order , PRODUCT"),
    "letter case": CLEAN.replace("2,milk", "2,MILK"),
    "repeated header": CLEAN.replace("3,7", "order,product\n3,7"),
    "title of two cells": "Sales report,March\n" + CLEAN,
    "line break in the title": '"Sales\nreport"\r\n' + CLEAN.replace("\n", "\r\n"),
    "line break in the header": CLEAN.replace("\n", ",x\n").replace("product,x", 'product,"Unit\nprice"'),
    "a name among its column's values": CLEAN.replace("\n", ",unit\n"),
    "joined files": CLEAN.replace("3,7", "\n" * 600 + "\ufefforder,product\r\n3,7"),
    "separators after data only": CLEAN.replace("\n", ",\n").replace("product,", "product"),
    "total row": CLEAN + "Total,\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_csv_as_people_save_it(tmp_path, form):
    (tmp_path / "orders.csv").write_bytes(SAVED_AS[form].encode())
    assert mine_source("orders.csv", basket="order", item="product").found == EXPECTED


def test_csv_files_may_be_compressed_and_split(tmp_path):
    first, second = CLEAN.split("3,7\n")
    (tmp_path / "1.csv.gz").write_bytes(gzip.compress(first.encode()))
    (tmp_path / "2.csv").write_text("product;order\n7;3\n", encoding="utf-8")
    (tmp_path / "3.csv").write_text(f"order,product\n{second}", encoding="utf-8")
    assert mine_source("*.csv*").found == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("3,7", "3").encode(), "line 7 has fewer cells"),
        (CLEAN.replace("3,7", "3,7,x").encode(), "line 7 has more cells"),
        (CLEAN.replace("5,12.10", '5,"12.10').encode(), "quote"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.split("\n", 1)[1].encode(), "no header"),
        (b"product\nmilk\n", "one column"),
        (b"", "no rows"),
    ],
)
def test_damaged_csv_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "orders.csv").write_bytes(text)
    with pytest.raises(basketql.InputError, match=message):
        mine_source("orders.csv")


@pytest.mark.parametrize(
    "options",
    [
        {"where": "quantity > 9 AND price < 10 AND day >= DATE '2026-01-02'"},
        {"query": "SELECT tid, sku FROM source WHERE quantity > 9 AND day > '2026-01-01'"},
    ],
)
def test_sql_over_csv_sees_numbers_and_dates_but_items_keep_their_spelling(tmp_path, options):
    (tmp_path / "orders.csv").write_text(
        "tid,sku,quantity,price,day\n1,12.10,10,2.5,2026-01-02\n1,12.1,11,9,2026-01-02\n"
        "1,3,2,1,2026-01-02\n2,4,10,1,2026-01-01\n"
    )
    assert mine_source("orders.csv", **options).found == naive_mine([["12.10", "12.1"]])


@pytest.mark.parametrize(
    ("options", "baskets"),
    [
        ({"basket": "(store, receipt)"}, ["a", "b"]),
        ({"query": "SELECT receipt::VARCHAR, sku FROM source"}, ["a", "b"]),
        ({"basket": "store", "where": "store < 10"}, ["ab"]),
        ({"basket": "store // 100", "item": "upper(sku)"}, ["ABC"]),
    ],
)
def test_sql_over_csv_neither_merges_ids_nor_compares_numbers_as_text(tmp_path, options, baskets):
    (tmp_path / "orders.csv").write_text("store,receipt,sku\n9,12.10,a\n9,12.1,b\n10,,c\n")
    assert mine_source("orders.csv", **options).found == naive_mine(baskets)


def test_parquet_files_of_different_types_lose_nothing():
    duckdb.execute(
        "COPY (SELECT 1 AS tid, 7 AS sku) TO 'a.parquet'; COPY (SELECT 1 AS tid, '007' AS sku) TO 'b.parquet'"
    )
    assert mine_source("*.parquet").found == naive_mine([["7", "007"]])


def test_every_line_is_accounted_for():
    db = duckdb.connect()
    db.execute("""
        CREATE TABLE t AS FROM (VALUES ('1', 'a'), ('1', 'a'), ('1', 'b'), ('2', NULL), ('3', ''), (NULL, 'a'),
            ('', 'z'), ('4', 'x'), ('4', 'y'), ('4', 'a'), ('5', 'filtered')) AS t(basket_id, item)""")
    summary = mine_source(db, table="t", where="item IS DISTINCT FROM 'filtered'", max_basket_size=2).summary
    assert summary.lines == LineCounts(
        read=10, used=2, repeated=1, without_item=2, without_basket=2, in_large_baskets=3
    )
    assert (summary.basket_count, summary.item_count) == (3, 2)


@pytest.mark.parametrize("type_name", ["HUGEINT", "DECIMAL(38, 0)", "VARCHAR"])
def test_long_ids_stay_apart(type_name):
    lines = f"SELECT (10::HUGEINT * {10**30} + i)::{type_name} AS basket_id, basket_id AS item FROM range(3) AS t(i)"
    assert mine_source(duckdb.connect(), query=lines).itemsets == {frozenset([str(10**31 + i)]): 1 for i in range(3)}


def test_collation_does_not_merge_items():
    with duckdb.connect("shop.duckdb") as db:
        db.execute("CREATE TABLE t (tid TEXT COLLATE NOCASE, sku TEXT COLLATE NOCASE)")
        db.execute("INSERT INTO t VALUES ('x', 'a'), ('x', 'B'), ('X', 'A')")
    assert mine_source("shop.duckdb", table="t").found == naive_mine(["aB", "A"])


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("shop.duckdb", {"table": "line"}, 'Did you mean "lines"'),
        ("shop.duckdb", {}, "--table or --query.*lines"),
        ("shop.duckdb", {"table": "lines", "basket": "baskt"}, "no column .baskt.*Try --basket basket_id"),
        ("shop.duckdb", {"table": "lines", "basket": "1"}, "no column"),
        ("shop.duckdb", {"table": "lines", "item": "lower(itme)"}, "itme"),
        ("shop.duckdb", {"table": "lines", "where": "price > 1"}, "--where.*price"),
        ("shop.duckdb", {"table": "lines", "where": "item::INTEGER > 1"}, "Could not convert"),
        ("shop.duckdb", {"table": "lines", "where": "false"}, "no rows.*--where"),
        ("shop.duckdb", {"table": "lines", "query": "FROM lines"}, "not both"),
        ("shop.duckdb", {"query": "SELECT 1 AS a, 2 AS b, 3 AS c"}, "--basket and --item"),
        ("shop.duckdb", {"query": "SELECT 1 AS a, [2] AS b"}, "--layout baskets"),
        ("shop.duckd", {"table": "lines"}, 'no file.*Did you mean "shop.duckdb"'),
        ("a.parquet", {"table": "lines"}, "Leave out --table"),
    ],
)
def test_mistakes_are_named(shop, source, options, message):
    with pytest.raises(basketql.InputError, match=message):
        mine_source(source, **options)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_registered_frames_and_temporary_tables(frame):
    db = duckdb.connect()
    db.register("frame", frame(dict(zip(("tid", "sku"), zip(*lines_of(BASKETS), strict=True), strict=True))))
    db.execute("CREATE TEMPORARY TABLE kept AS FROM frame")
    assert mine_source(db, table="frame").found == mine_source(db, table="kept").found == EXPECTED


def test_row_order_and_threads_change_nothing():
    lines = lines_of(baskets_of("abcd*3 bcde*2 ace abe*2 d " * 40))
    listings = []
    for threads in (1, 2, 5):
        random.Random(threads).shuffle(lines)
        db = mine("a").db
        db.execute(
            "CREATE TABLE t AS SELECT unnest(?) AS tid, unnest(?) AS sku", list(map(list, zip(*lines, strict=True)))
        )
        summary = basketql.mine(table="t", db=db, threads=threads, min_confidence=0)
        listings.append((basketql.rules(db=db).to_list(), basketql.itemsets(db=db).to_list(), summary.best_rules))
    assert listings[0] == listings[1] == listings[2]
