"""Every layout, in every kind of source, gives the baskets that were written."""

import csv
import gzip
import json
import re
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xlsxwriter
from helpers import cli, counted, lines_of, mine_source, query, read_back
from hypothesis import given, settings
from hypothesis import strategies as st
from naive import naive_mine

import basketql

NAMES = [
    "milk",
    "x,y",
    "it's",
    'a"b',
    "007",
    "7",
    "NULL",
    "NA",
    "<b>",
    "{{ x }}",
    "牛奶",
    "p;q",
    "two\nlines",
    "#1",
    "1.10",
]
BASKETS = [["milk", "bread", "eggs"], ["milk", "bread"], ["eggs"], ["bread", "jam", "milk", "tea"], ["jam", "tea"]]


def write_text(rows, name="rows.csv", **dialect):
    opener = gzip.open if name.endswith(".gz") else open
    with opener(name, "wt", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return name


def write_workbook(**sheets):
    with xlsxwriter.Workbook("rows.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return "rows.xlsx"


def as_columns(rows):
    header, *body = rows
    return {name: [row[n] if n < len(row) else None for row in body] for n, name in enumerate(header)}


def write_json_lines(rows):
    Path("rows.jsonl").write_text("".join(json.dumps(dict(zip(rows[0], row, strict=False))) + "\n" for row in rows[1:]))
    return "rows.jsonl"


def write_parquet(rows):
    pl.DataFrame(as_columns(rows)).write_parquet("rows.parquet")
    return "rows.parquet"


def write_sqlite(rows):
    with closing(sqlite3.connect("rows.sqlite")) as db:
        pd.DataFrame(as_columns(rows)).to_sql("t", db, index=False, if_exists="replace")
    return "sqlite:///rows.sqlite"


CONTAINERS = {
    "csv": write_text,
    "semicolons": lambda rows: write_text(rows, delimiter=";"),
    "tsv.gz": lambda rows: write_text(rows, "rows.tsv.gz", delimiter="\t"),
    "xlsx": lambda rows: write_workbook(Sales=rows),
    "jsonl": write_json_lines,
    "parquet": write_parquet,
    "sqlite": write_sqlite,
    "pandas": lambda rows: pd.DataFrame(as_columns(rows)),
    "polars": lambda rows: pl.DataFrame(as_columns(rows)).lazy(),
    "arrow": lambda rows: pa.table(as_columns(rows)).to_reader(),
}


def in_layout(form, baskets):
    """The rows, the options that read them, and what becomes of an item's name."""
    items = sorted({item for basket in baskets for item in basket})
    numbered = list(enumerate(baskets, start=1))
    widest = max(map(len, baskets))
    if form == "lines":
        rows = [("Till", "Receipt", "What"), *((n // 3, n % 3, item) for n, item in lines_of(baskets))]
        return rows, {"basket": ["till", "receipt"], "item": "what"}, "{}"
    if form == "padded":
        rows = [["Nr", *(f"Item{n}" for n in range(widest))], *([n, *basket] for n, basket in numbered)]
        return rows, {"layout": "baskets", "basket": "nr"}, "{}"
    if form == "one cell":
        rows = [("Nr", "What"), *((n, " + ".join(basket)) for n, basket in numbered)]
        return rows, {"layout": "baskets", "basket": "nr", "item_separator": "+"}, "{}"
    if form == "attributes":
        rows = [["id", *items], *([n, *("y" if item in basket else None for item in items)] for n, basket in numbered)]
        return rows, {"layout": "attributes"}, "{}=y"
    no, yes = {"0/1": (0, 1), "booleans": (False, True), "words": ("No", "YES"), "quantities": (None, 2.5)}[form]
    rows = [["id", *items], *([n, *(yes if item in basket else no for item in items)] for n, basket in numbered)]
    return rows, {"layout": "onehot"}, "{}"


random_baskets = st.lists(st.lists(st.sampled_from(NAMES), unique=True, max_size=4), min_size=1, max_size=8).filter(any)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    "form", ["lines", "padded", "one cell", "attributes", "0/1", "booleans", "words", "quantities"]
)
@settings(max_examples=3)
@given(data=st.data())
def test_random_baskets_are_read_back(form, container, data):
    baskets = data.draw(random_baskets)
    rows, options, spelling = in_layout(form, baskets)
    source = CONTAINERS[container](rows)
    expected = [[spelling.format(item) for item in basket] for basket in baskets]
    assert read_back(source, table="t" if container == "sqlite" else None, **options) == counted(expected)


@settings(max_examples=15)
@given(random_baskets)
def test_random_baskets_as_lists_or_ragged_rows_are_read_back(baskets):
    rows = [["items"], *([basket] for basket in baskets)]
    for source in (write_parquet(rows), write_json_lines(rows), pd.DataFrame(as_columns(rows)), baskets):
        assert read_back(source, layout="baskets") == counted(baskets)
    assert read_back(write_text(baskets), layout="baskets", header=False, separator=",") == counted(
        filter(None, baskets)
    )


def text(content, name="rows.csv"):
    Path(name).write_text(content, encoding="utf-8")
    return name


RAGGED = "".join(",".join(basket) + "\n" for basket in BASKETS)
WITH_IDS = "".join(f"{n},{line}\n" for n, line in enumerate(RAGGED.splitlines(), start=1))
ONE_CELL = "".join(f'{n},"{line}"\n' for n, line in enumerate(RAGGED.splitlines(), start=1))
LINES = "".join(f"{n},{item}\n" for n, item in lines_of(BASKETS))
ITEMS = ["milk", "bread", "eggs", "jam", "tea"]
ONEHOT = (
    ",".join(ITEMS) + "\n" + "".join(",".join(str(int(item in basket)) for item in ITEMS) + "\n" for basket in BASKETS)
)
FILES = {
    RAGGED: "--layout baskets",
    RAGGED.replace(",", " "): "--layout baskets --item-separator ' '",
    WITH_IDS: "--layout baskets --no-header --basket 1",
    "Order,Item 1,Item 2,Item 3,Item 4\n" + WITH_IDS: "--layout baskets --basket Order",
    "0,1,2,3\n" + RAGGED: "--layout baskets --header",
    "order_id,items\n" + ONE_CELL: "--layout baskets --basket order_id --item-separator ','",
    "nr,goods\n" + ONE_CELL: "--layout baskets --basket nr --item-separator ','",
    "order_id,sku\n" + LINES: "--layout lines",
    LINES: "--layout lines --no-header --basket 1 --item 2",
    ONEHOT: "--layout onehot",
}


def advised(message):
    """The options in a message, as keywords."""
    found = re.findall(r"--(layout|basket|item-separator|item) ('[^']*'|\w+)|--(no-header|header)", message)
    return {name.replace("-", "_") or "header": value.strip("'") or flag == "header" for name, value, flag in found}


@pytest.mark.parametrize("content", FILES, ids=FILES.values())
@pytest.mark.parametrize("layout", ["lines", "baskets", "onehot"])
def test_file_of_another_layout_is_refused_with_the_option_that_reads_it(content, layout):
    options = advised(FILES[content])
    assert mine_source(text(content), **options).found == naive_mine(BASKETS)
    if options != {"layout": layout}:
        with pytest.raises(basketql.InputError) as refused:
            mine_source("rows.csv", layout=layout)
        assert f"--layout {options['layout']}" in str(refused.value) or "--item-separator" in str(refused.value)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("\ufeff" + RAGGED.replace("\n", ",,\r\n\r\n,,\r\n").replace(",", " ; ").replace("milk", "MILK", 1), {}),
        ("sep=;\n" + RAGGED.replace(",", ";"), {}),
        (
            "Sales\n\nNr,Date,Item1,Item2\n"
            + "".join(line.replace(",", ",1.2.2026,", 1) + "\n" for line in WITH_IDS.splitlines()),
            {"basket": "nr"},
        ),
        ("tid,items\n" + "".join(f'{n},"{basket}"\n' for n, basket in enumerate(BASKETS)), {"header": True}),
        (
            "tid|items\n"
            + WITH_IDS.replace(",", "|", 1)
            .replace("\n2,", "\n2|")
            .replace("\n3,", "\n3|")
            .replace("\n4,", "\n4|")
            .replace("\n5,", "\n5|"),
            {"basket": "tid", "item_separator": ","},
        ),
    ],
)
def test_baskets_as_people_save_them(content, options):
    assert mine_source(text(content), layout="baskets", **options).found == naive_mine(BASKETS)


def test_unclosed_quote_in_baskets_names_its_line():
    with pytest.raises(basketql.InputError, match=r"rows\.csv, line 3 has a quote"):
        mine_source(text(RAGGED.replace("\neggs", '\n"eggs')), layout="baskets")


def test_rows_are_numbered_in_the_order_of_the_files():
    write_text([[f"i{n}", "x"] for n in range(1, 30_001)], "1.csv")
    write_text([["i30001"]], "2.csv")
    basketql.load("?.csv", layout="baskets", header=False, into="t")
    assert query("basketql.duckdb", "SELECT count(*) FROM t WHERE item = 'i' || basket_id") == [(30_001,)]


def test_onehot_names_the_column_that_holds_no_flags():
    content = "tid,store,milk,bread\n1,north,1,x\n2,south,,0\n"
    with pytest.raises(basketql.InputError, match=r'"store" holds "north".*--exclude-item store'):
        mine_source(text(content), layout="onehot")
    assert mine_source("rows.csv", layout="onehot", exclude_item="store").found == naive_mine([["milk", "bread"], []])


def test_pivoted_and_sparse_frames():
    lines = pd.DataFrame(lines_of(BASKETS), columns=["order_id", "sku"])
    pivot = pd.crosstab(lines.order_id, lines.sku)
    for frame in (pivot, pivot.astype(pd.SparseDtype(bool, False))):
        assert mine_source(frame, layout="onehot").found == naive_mine(BASKETS)
    padded = pd.DataFrame([[1001, 1002], [1001, None]])
    for source in (padded, padded.to_numpy(), padded.to_numpy().tolist()):
        assert mine_source(source, layout="baskets").found == naive_mine([["1001", "1002"], ["1001"]])


@pytest.mark.parametrize("container", ["csv", "xlsx", "parquet", "sqlite"])
def test_numbers_are_cut_into_quantile_ranges(container):
    rows = [("patient_id", "age", "children", "zip", "visits")]
    rows += [(n, 120 - n, n % 2, f"0{n % 5}", None if n > 90 else max(n - 80, 0)) for n in range(1, 101)]
    table = "t" if container == "sqlite" else None
    found = mine_source(CONTAINERS[container](rows), table=table, layout="attributes", max_length=1).itemsets
    assert {item: count for (item,), count in found.items()} == {
        **{f"age={low}..{low + 24}": 25 for low in (20, 45, 70, 95)},
        **{f"children={n}": 50 for n in range(2)},
        **{f"zip=0{n}": 20 for n in range(5)},
        "visits=0": 80,
        "visits=1..10": 10,
    }


def test_attributes_with_decimal_commas_and_missing_marks():
    content = "bmi;sex\n" + "".join(f"{n},5;f\n" for n in range(20, 24)) + "NA;\n"
    found = mine_source(text(content), layout="attributes", bins=2, max_length=1).itemsets
    assert {item: n for (item,), n in found.items()} == {
        "bmi=20.5..21.5": 2,
        "bmi=22.5..23.5": 2,
        "sex=f": 4,
    }


def test_workbook_cells_are_text_and_an_open_choice_of_sheet_is_refused():
    sales = [
        ["Sales"],
        [],
        ["order", "day", "sku"],
        [1, date(2026, 1, 2), 1001],
        [1, "2026-01-02", "007"],
        [2, "x", 1.5],
    ]
    expected = naive_mine([["1001", "007"], ["1.5"]])
    assert mine_source(write_workbook(Notes=[["Read me"]], Sales=sales), basket=["order", "day"]).found == expected
    with pytest.raises(basketql.InputError, match="several sheets: May, June"):
        mine_source(write_workbook(May=[["order", "sku"], [1, "a"]], June=sales))
    assert mine_source("rows.xlsx", sheet="june").found == mine_source("rows.xlsx", sheet=2).found == expected
    with pytest.raises(basketql.InputError, match="as a workbook"):
        mine_source(text("order,sku", "rows.xlsx"))


def test_json_lines_keep_late_keys_and_mixed_types():
    lines = [{"tid": n} for n in range(30_000)] + [
        {"tid": "x", "sku": item} for item in (7, "007", "2026-01-02T10:00:00")
    ]
    result = mine_source(text("".join(json.dumps(line) + "\n" for line in lines), "rows.jsonl"), max_length=1)
    assert set(result.itemsets) == {frozenset([item]) for item in ("7", "007", "2026-01-02T10:00:00")}
    with pytest.raises(basketql.InputError, match=r"rows\.jsonl.*line 2"):
        mine_source(text('{"tid": 1, "sku": 1}\n{"tid": \n', "rows.jsonl"))


@pytest.mark.parametrize("container", ["csv", "tsv.gz", "jsonl", "parquet", "xlsx"])
def test_standard_input(container):
    with open(CONTAINERS[container]([("tid", "sku"), *lines_of(BASKETS)]), "rb") as file:
        summary = json.loads(cli("mine", "-", "--json", stdin=file).stdout)
    assert (summary["basket_count"], summary["itemset_count"]) == (5, len(naive_mine(BASKETS)[0]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layout": "basket"}, 'Did you mean "baskets"'),
        ({"layout": "onehot", "quantity": "q"}, "--quantity goes with --layout lines"),
        ({"item_separator": ","}, "--layout baskets"),
        ({"sheet": "a"}, "not a workbook"),
        ({"encoding": "utf-9"}, "no --encoding"),
        ({"separator": ";;"}, "one character"),
        ({"fold_case": True, "exact_items": True}, "not both"),
        ({"basket": 1, "item": 2}, "--no-header"),
        ({"header": False}, "Leave out --no-header"),
    ],
)
def test_options_that_do_not_apply_are_refused(options, message):
    with pytest.raises(basketql.InputError, match=message):
        mine_source(text("order_id,sku\n" + LINES), **options)


TWO = [["milk", "bread"], ["milk"], ["bread", "eggs"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("id,milk,bread,eggs\n1,1,1,0\n2,1,0,0\n3,0,1,1\nTotal,2,2,1\n", {"layout": "onehot"}),
        ("milk,bread,eggs,id\n1,1,0,7\n1,0,0,8\n0,1,1,9\n", {"layout": "onehot"}),
        ('"milk","bread","eggs"\n"1",1,1,0\n"2",1,0,0\n"3",0,1,1\n', {"layout": "onehot"}),
        ("".join(f'"{basket}"\n' for basket in TWO), {"layout": "baskets"}),
        ('"items"\n"{milk,bread}"\n"{milk}"\n"{bread,eggs}"\n', {"layout": "baskets", "header": True}),
        ("tid,items\n1,['milk' 'bread']\n2,['milk']\n3,['bread' 'eggs']\n", {"layout": "baskets", "basket": "tid"}),
        (",0,1\n0,milk,bread\n1,milk,\n2,bread,eggs\n", {"layout": "baskets", "header": True}),
        (",what\n0,milk\n0,bread\n1,milk\n2,bread\n2,eggs\n", {}),
        (
            "Item,All\n\ntid,item,n\n0,milk,1\n0,bread,1\n1,milk,1\n2,bread,1\n2,eggs,1\n",
            {"basket": "tid", "item": "item"},
        ),
    ],
)
def test_what_spreadsheets_pandas_and_r_write(content, options):
    assert mine_source(text(content), **options).found == naive_mine(TWO)


def test_commas_in_names_do_not_hide_semicolons():
    found = mine_source(text("Milch 1,5%;Brot\nMilch 1,5%\nMilch 3,5%;Eier\n"), layout="baskets").found
    assert found == naive_mine([["Milch 1,5%", "Brot"], ["Milch 1,5%"], ["Milch 3,5%", "Eier"]])


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        ("Bon,Artikel\n1,milk\n1,bread\n2,milk\nOrder,product\n3,milk\n", "lines", "data above its header"),
        ("Sales report, March\nBon,Artikel\n1,milk\n1,bread\n2,milk\n", "lines", "title or a header"),
        ('order_id,item\n1,"milk\n1,bread\n2,pizza 12"\n3,milk\n', "lines", "quote that is not closed"),
        ("A1,milk\nA1,bread\nA2,milk\nA2,eggs\nA3,tea\n", "baskets", "--layout lines"),
        ("Basket report\n\nmilk,bread\nmilk\nbread,eggs\n", "baskets", "may be a title"),
        (",0,1,2\n0,milk,bread,\n1,milk,,\n2,bread,eggs,milk\n", "baskets", "--layout baskets --header"),
        ("id,milk,bread,All\n1,1,1,2\n2,1,0,1\n", "onehot", "--exclude-item All"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused(content, layout, message):
    with pytest.raises(basketql.InputError, match=message):
        mine_source(text(content), layout=layout)
