"""Files that could be misread without a word. Each gives its true baskets, or is refused with the cause."""

import gzip
import json
import os
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import duckdb
import hints
import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from helpers import COMMAND, cli, mine_source, query, refusal, write
from naive import naive_mine

import basketql

TEA = [["tea", "jam"], ["tea"]]
ORDERS = [
    {"order_id": 1, "line_items": [{"sku": "tea", "n": 1}, {"sku": "jam", "n": 2}]},
    {"order_id": 2, "line_items": [{"sku": "tea", "n": 1}, {"sku": "egg", "n": 1}, {"sku": "egg", "n": -1}]},
    {"order_id": 3, "line_items": []},
]


def found(content, name="rows.csv", **options):
    return mine_source(write(name, content), **options).found


def item_counts(source, **options):
    return {item: n for (item,), n in mine_source(source, max_length=1, **options).itemsets.items()}


@pytest.mark.parametrize("index", ["", "Unnamed: 0"])
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (""",order_id,items / 0,A7,"['tea', 'jam']" / 1,B8,"['tea']\"""", {"layout": "baskets", "basket": "order_id"}),
        (
            """,order_id,items / 0,A7,"['tea', 'jam']" / 1,B8,"['tea']\"""",
            {"layout": "baskets", "basket": "order_id", "item_separator": ","},
        ),
        (",order_id,tea,jam / 0,101,1,1 / 1,102,1,0", {"layout": "onehot"}),
        (",tea,jam / 0,1,1 / 0,1,0", {"layout": "onehot"}),
        (",tea,jam / 7,1,1 / 8,1,0 / All,2,1", {"layout": "onehot"}),
        (",Bon,goods / 0,7,tea / 1,7,jam / 2,8,tea", {}),
    ],
)
def test_unnamed_index_is_never_an_item_or_a_basket(index, rows, options):
    assert found(index + rows, **options) == naive_mine(TEA)


@pytest.mark.parametrize(
    "content",
    [
        '"","items","transactionID" / "1","{tea,green tea}","s1"',
        '"items" "transactionID" / "1" "{tea,green tea}" "s1"',
        '"tea" "green tea"',
        '"tea" "green tea" / "green tea" "tea"',
    ],
)
def test_what_arules_writes_is_read_by_the_options_that_the_message_gives(content):
    [way] = hints.followed(refusal(mine_source, write("rows.csv", content)), {})
    assert set(item_counts("rows.csv", **way)) == {"tea", "green tea"}


def test_apostrophe_in_a_list_without_quotes_is_part_of_the_name():
    assert found("\"{baker's yeast,pig's ear}\" / {NULL}", layout="baskets") == naive_mine(
        [["baker's yeast", "pig's ear"], []]
    )


def test_id_is_found_in_any_position_and_in_a_named_index():
    baskets = [["milk"], ["bread"], ["milk", "bread"]]
    assert found("milk,bread,id / 1,0,1 / 0,1,2 / 1,1,3", layout="onehot") == naive_mine(baskets)
    as_attributes = naive_mine([[f"{item}=y" for item in basket] for basket in baskets])
    assert found("milk,patient_no,bread / y,1, / ,2,y / y,3,y", layout="attributes") == as_attributes
    frame = pd.DataFrame({"milk": [1, 0, 1], "bread": [0, 1, 1]}, pd.Index([7, 9, 8], name="Bon"))
    assert mine_source(frame, layout="onehot").found == naive_mine(baskets)
    assert mine_source(frame.map({1: "y"}.get), layout="attributes").found == as_attributes
    frame.rename_axis(None).to_parquet("rows.parquet")
    assert mine_source("rows.parquet", layout="onehot").found == naive_mine(baskets)


@pytest.mark.parametrize(
    "call", [basketql.mine, lambda *source, **options: basketql.load(*source, into="t", **options)]
)
@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Name,Lineitem name,Receipt Number / #1,Tea, / #1,Jam, / #2,Tea,1-001", {"item": "Lineitem name"}),
        ("order_id,product / 1,Tea / ,Jam / 2,Tea / ,Egg", {}),
        ("Bon,product / 1,Tea / ,Jam / 2,Tea / 3,Tea / 4,Tea / ,Egg", {"basket": "Bon"}),
    ],
)
def test_ids_that_would_leave_many_lines_out_are_refused(call, content, options):
    assert "have no id" in refusal(call, write("rows.csv", content), **options)


def test_merged_cells_have_their_value_in_every_row():
    lines = pd.DataFrame({"store": "n", "order_id": [1, 1, 2], "product": ["tea", "jam", "tea"], "n": 1})
    lines.set_index(["store", "order_id", "product"]).to_excel("rows.xlsx", startrow=2, startcol=1)
    assert mine_source("rows.xlsx", where="store = 'n'").found == naive_mine(TEA)


@pytest.mark.parametrize("library", ["openpyxl", "xlsxwriter"])
def test_formula_without_a_stored_value_is_refused_where_its_column_is_used(library):
    rows = [["order_id", "product", "code"], [1, "tea", "=UPPER(B2)"], [1, "jam", "=UPPER(B3)"], [2, "tea", "x"]]
    pd.DataFrame(rows).to_excel("rows.xlsx", header=False, index=False, engine=library)
    assert "C3 is a formula with no stored value" in refusal(mine_source, "rows.xlsx", item="code")
    assert mine_source("rows.xlsx").found == naive_mine(TEA)


def test_formula_with_a_stored_value_is_read():
    with xlsxwriter.Workbook("rows.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["order_id", 1, 1, 2])
        sheet.write_column(0, 1, ["product", "tea", "jam"])
        sheet.write_formula(3, 1, "=B2", None, "tea")
    assert mine_source("rows.xlsx").found == naive_mine(TEA)


def test_ids_that_have_lost_digits_are_refused():
    book = openpyxl.Workbook()
    for row in [["order_id", "product"], [20260101000000000001, "tea"], [20260101000000000002, "jam"]]:
        book.active.append(row)
    book.save("rows.xlsx")
    assert "too long" in refusal(mine_source, "rows.xlsx")
    assert "rounded" in refusal(found, "order_id,product / 2.02601E+19,tea / 2.02601E+19,jam")
    assert "too long" in refusal(mine_source, pd.DataFrame({"order_id": [2**60, 2**60 + 1, None], "sku": "a"}))


@pytest.mark.parametrize("form", ["array", "wrapped", "lines", "parquet", "frame"])
def test_field_of_nested_records(form):
    source = {
        "array": lambda: write("rows.json", json.dumps(ORDERS)),
        "wrapped": lambda: write("rows.json", json.dumps({"orders": ORDERS, "page": 1}, indent=1)),
        "lines": lambda: write("rows.jsonl", " / ".join(map(json.dumps, ORDERS))),
        "parquet": lambda: pd.DataFrame(ORDERS).to_parquet("rows.parquet") or "rows.parquet",
        "frame": lambda: pd.DataFrame(ORDERS),
    }[form]()
    with_egg = naive_mine([["tea", "jam"], ["tea", "egg"], []])
    assert mine_source(source, item="line_items.sku").found == with_egg
    assert mine_source(source, item="line_items.sku", layout="baskets").found == with_egg
    sold = mine_source(source, item="line_items.sku", quantity="line_items.n", value="line_items.n * 2")
    assert sold.found == naive_mine(TEA)
    assert "line_items.sku" in refusal(mine_source, source)


def test_json_value_from_an_expression_has_no_quotes():
    lines = 'SELECT 1 AS tid, \'{"sku": "tea"}\'::JSON AS line'
    assert item_counts(duckdb.connect(), query=lines, item="line->'sku'") == {"tea": 1}


@pytest.mark.parametrize("header", ["itemList,,", "Products", "items_bought", "Transaction Items,,"])
def test_header_over_baskets_is_no_basket(header):
    message = refusal(found, f"{header} / tea,jam, / tea,,", layout="baskets")
    assert "looks like a header" in message
    assert mine_source("rows.csv", layout="baskets", header=True).found == naive_mine(TEA)


def test_first_line_is_never_lost_to_a_guess():
    content = "ann,tea / bob,jam / bob,egg / cy,egg"
    assert "may be a header" in refusal(found, content)
    assert found(content, header=False) == naive_mine([["tea"], ["jam", "egg"], ["egg"]])
    assert "looks like a header" in refusal(found, "Einkauf / " + "tea,jam / tea / " * 30, layout="baskets")


@pytest.mark.parametrize("layout", ["lines", "baskets", "onehot", "attributes"])
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "```csv / tea,jam / tea / ```", "Markdown"),
        ("a.txt", "| tid | sku | / |---|---| / | 1 | tea |", "Markdown"),
        ("a.txt", "% shop / @relation shop / @attribute tea {t} / @attribute jam {t} / @data / t,?", "ARFF"),
        ("a.arff", "@RELATION shop", "ARFF"),
        ("a.txt", "7 -1 8 -1 -2 / 7 8 -1 -2", "SPMF"),
        ("a.txt", "@CONVERTED_FROM_TEXT / @ITEM=7=tea / 7 8", "SPMF"),
        ("a.txt", "3 5 1:30:1 3 5 / 3 5:20:3 3", "SPMF"),
        ("a.tab", "tea\tjam / discrete\tdiscrete / \tclass / 1\t0", "Orange"),
        ("a.tab", "tea\tjam / d\td / \t / 1\t0", "Orange"),
        ("a.tab", "tea\tage / yes no\tcontinuous / \t / yes\t3", "Orange"),
        ("a.rda", "RDX3", "R data"),
    ],
)
def test_format_of_another_program_is_refused_by_name(layout, name, content, cause):
    assert cause in refusal(found, content, name, layout=layout)


def test_quantities_of_orange_and_padding_of_r_are_no_items():
    assert "Orange" in refusal(found, "tea=3, jam / tea", layout="baskets")
    assert "Orange" in refusal(found, "tea=3, jam / egg", "a.basket", layout="baskets")
    [way] = hints.followed(refusal(found, "tea,jam,NA / tea,NA,NA", layout="baskets"), {"layout": "baskets"})
    assert mine_source("rows.csv", **way).found == naive_mine(TEA)


@pytest.mark.parametrize(
    "content",
    [
        "id,kg,sex / 1,10,f / 2,20,NA / 3,6.15E+01,? / 4,70,m / 5,NA,f / Total,140,",
        "sex,kg / f,10 / NA,20 / ,6.15E1 / m,70 / f,NA / Total,140",
        "sex,kg,id / f,10,1 / ,20,2 / ,61.5,3 / m,70,4 / f,-,5 / ,140,",
    ],
)
def test_attributes_with_a_total_an_exponent_and_missing_marks(content):
    counts = item_counts(write("rows.csv", content), layout="attributes", bins=2)
    counts.pop("kg=-", None)
    assert counts == {"kg=10..20": 2, "kg=61.5..70": 2, "sex=f": 2, "sex=m": 1}


@pytest.mark.parametrize("name", ["rows.csv", "rows.xlsx"])
def test_spaces_and_widths_of_a_name_are_one_item(name):
    wide = "".join(chr(ord(letter) + 0xFEE0) if letter != " " else "\u3000" for letter in "green tea")
    frame = pd.DataFrame(
        {"tid": range(5), "sku": ["green\u00a0tea", "green  tea", wide, "green tea", "green\u200b tea"]}
    )
    (frame.to_csv if name.endswith("csv") else frame.to_excel)(name, index=False)
    assert item_counts(name) == {"green tea": 5}
    assert len(item_counts(name, exact_items=True)) == 5


def parquet(name, select):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    duckdb.execute(f"COPY ({select}) TO '{name}'")


def test_folder_names_only_add_columns():
    for store in (1, 2):
        lines = f"SELECT {store} AS tid, 'tea' AS sku, TIMESTAMP '2026-02-0{store} 10:00' AS date"
        parquet(f"sales/store={store}/date=2026-03-01/a.parquet", lines)
    summary = mine_source("sales/*/*/*.parquet", time="date", where="store > 1").summary
    assert (summary.basket_count, summary.last_time) == (1, "2026-02-02 10:00:00")
    for source in ("sales", "sales/**/*.parquet"):
        assert mine_source(source, by="store").summary.segments.count == 2


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("SELECT 2::BIGINT AS tid, 'jam' AS article", 'no column "product"'),
        ("SELECT 2::DOUBLE AS tid, 'jam' AS product", '"tid" is a BIGINT in .* and a DOUBLE'),
    ],
)
def test_files_that_disagree_on_a_used_column_are_refused(second, message):
    parquet("a.parquet", "SELECT 1::BIGINT AS tid, 'tea' AS product")
    parquet("b.parquet", second)
    for options in ({}, {"query": "SELECT tid, product FROM source"}):
        with pytest.raises(basketql.InputError, match=message):
            mine_source("*.parquet", **options)


def test_files_may_disagree_on_other_columns():
    parquet("a.parquet", "SELECT 1 AS tid, unnest(['tea', 'jam']) AS sku, 1 AS n")
    parquet("b.parquet", "SELECT 2::BIGINT AS tid, 'tea' AS sku, 1.5::DOUBLE AS n, 'x' AS note")
    assert mine_source("*.parquet", quantity="n").found == naive_mine(TEA)
    write("a.jsonl", '{"tid": 1, "sku": "tea"}'), write("b.jsonl", '{"tid": 2, "article": "tea"}')
    assert 'b.jsonl has no column "sku"' in refusal(mine_source, "*.jsonl")


def test_long_json_numbers_stay_apart():
    ids = [20260101000000000000 + n for n in range(100)]
    lines = " / ".join(json.dumps({"tid": n, "sku": "tea", "skus": [n]}) for n in ids)
    assert mine_source(write("rows.jsonl", lines)).summary.basket_count == 100
    assert item_counts("rows.jsonl", layout="baskets") == dict.fromkeys(map(str, ids), 1)


@pytest.mark.parametrize(("mark", "kind"), [("_delta_log/0.json", "Delta"), ("metadata/v1.metadata.json", "Iceberg")])
@pytest.mark.parametrize("source", ["table/data", "table/data/*.parquet", "**/*.parquet", "."])
def test_files_of_a_lakehouse_table_are_not_mined(mark, kind, source):
    parquet("table/data/a.parquet", "SELECT 1 AS tid, 'tea' AS sku")
    write(f"table/{mark}", "{}")
    message = refusal(mine_source, source)
    assert (kind in message, "*" in message) == (True, False)


@pytest.mark.parametrize(("name", "line"), [("a.csv.gz", b"tid,sku\n"), ("a.jsonl.gz", b'{"tid": 1, "sku": 2}\n')])
def test_gzip_with_a_wrong_checksum_is_refused(name, line):
    packed = bytearray(gzip.compress(line + (b"1,a\n" if "csv" in name else line) * 50_000))
    Path(name).write_bytes(packed)
    assert mine_source(name).summary.basket_count == 1
    packed[-8] ^= 1
    Path(name).write_bytes(packed)
    assert "CRC" in refusal(mine_source, name)


def test_time_zone_of_the_machine_or_the_connection_changes_nothing():
    start = "TIMESTAMPTZ '2026-01-01 03:00:00+00'"
    lines = f"SELECT n // 2 AS tid, n % 2 AS sku, {start} + to_hours(n // 2) AS at_ FROM range(48) t(n)"
    parquet("lines.parquet", lines)
    options = ["--where", "at_ >= '2026-01-01 05:00'", "--by", "at_::DATE", "--min-count", 1]
    for zone in ("UTC", "America/Los_Angeles"):
        cli("mine", "lines.parquet", *options, env={**os.environ, "TZ": zone})
    db = duckdb.connect("basketql.duckdb")
    db.execute("SET TimeZone = 'Asia/Tokyo'")
    basketql.mine(db, query=lines, db=db, **hints.keywords(options))
    assert db.execute("SELECT current_setting('TimeZone')").fetchall() == [("Asia/Tokyo",)]
    assert db.execute("SELECT segment, basket_count FROM mining.segments ORDER BY run_id, segment").fetchall() == 3 * [
        ("2026-01-01", 19),
        ("2026-01-02", 3),
    ]


def wide_table():
    return pd.DataFrame([[int(column % 1000 == row) for column in range(5_000)] for row in range(1_000)]).add_prefix(
        "p"
    )


@pytest.mark.slow
def test_one_hot_table_of_five_thousand_columns():
    wide_table().to_csv("wide.csv", index=False)
    for source in ("wide.csv", wide_table()):
        summary = basketql.mine(source, layout="onehot", min_count=1, max_length=2)
        assert (summary.basket_count, summary.itemsets_by_size) == (1_000, {1: 5_000, 2: 10_000})
    job = subprocess.Popen([*COMMAND, "mine", "wide.csv", "--layout", "onehot", "--show-sql"], stderr=subprocess.PIPE)
    assert any(b"main.cells" in line for line in job.stderr)
    job.send_signal(signal.SIGINT)
    job.communicate(timeout=60)
    assert (job.returncode, query("basketql.duckdb", "SELECT count(*) FROM mining.runs")) == (130, [(2,)])


def test_sqlite_file_with_a_percent_sign_and_long_ids():
    with closing(sqlite3.connect("s%20q?.sqlite")) as db, db:
        db.executescript(
            f"CREATE TABLE t (tid, sku); INSERT INTO t VALUES ({2**60}, 'a'), ({2**60 + 1}, 'a'), (1.5, 'a')"
        )
    assert item_counts("s%20q?.sqlite", table="t") == {"a": 3}


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf\n "])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_array_on_standard_input(start, pack):
    Path("in").write_bytes(
        pack(start + json.dumps([{"tid": 1, "sku": "a"}, {"tid": 2, "sku": "a"}], indent=1).encode())
    )
    with open("in", "rb") as file:
        assert json.loads(cli("mine", "-", "--json", stdin=file).stdout)["basket_count"] == 2


def test_cell_of_140_000_characters():
    long = "x" * 140_000
    assert found(f'tid,sku,note / 1,tea,"{long}" / 1,jam, / 2,tea,') == naive_mine(TEA)
    assert found(f"tea,{long} / tea", layout="baskets") == naive_mine([["tea", long], ["tea"]])


def test_stray_marks_and_a_row_of_units_change_nothing():
    assert found("Nr,Item1,Item2 / -,, / 1,tea.,jam\0 / 2,tea,", layout="baskets", basket="nr") == naive_mine(TEA)
    assert found("id,tea,jam / 1,\uff11,1 / 2,1,\uff10", layout="onehot") == naive_mine(TEA)
    assert item_counts(write("a.csv", "n,m / \uff17,a / 7,a"), layout="attributes") == {"n=7": 2, "m=a": 2}


def test_cell_that_keeps_a_column_from_being_numbers_is_named():
    assert 'holds "about 3"' in refusal(found, "tid,sku,price / 1,tea,2 / 1,jam,about 3", where="price > 1")


@pytest.mark.parametrize(
    ("cells", "baskets"),
    [
        (["[101 102]", "[101]"], [["101", "102"], ["101"]]),
        (["['tea' \"Bob's jam\"]", "['tea' nan]"], [["tea", "Bob's jam"], ["tea"]]),
        (["[np.int64(1), np.int64(2)]", "[None]"], [["1", "2"], []]),
        (['c("tea", "a, b")', "tea"], [["tea", "a, b"], ["tea"]]),
        (['["K\\u00e4se", "a\\"b"]', "[]"], [["Käse", 'a"b'], []]),
        (['{"green tea",jam,NULL}', "{}"], [["green tea", "jam"], []]),
        (["frozenset({'tea', 'jam'})", "set()"], [["tea", "jam"], []]),
        (["(none)", "[tea] bag"], [["(none)"], ["[tea] bag"]]),
    ],
)
def test_lists_written_as_text(cells, baskets):
    pd.DataFrame({"order_id": [1, 2], "items": cells}).to_csv("rows.csv", index=False)
    assert mine_source("rows.csv", layout="baskets", basket="order_id").found == naive_mine(baskets)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("order_id,product,qty / ---,---,--- / 1,tea,1 / 1,jam,1 / 1 Total,,2 / 2,tea,1 / Grand Total,,3", {}),
        ("order_id,tea,jam / 11,100,1 / 12,250,0", {"layout": "onehot"}),
        ("tea,jam / 5,1 / 3,0", {"layout": "onehot"}),
        ("basket,, / tea,jam, / tea,,", {"layout": "baskets", "header": True}),
        ("Bon,goods, / 1,tea, / 1,jam, / 2,tea,", {}),
    ],
)
def test_rows_and_columns_that_only_look_like_others(content, options):
    assert found(content, **options) == naive_mine(TEA)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (",product,qty / 101,tea,1 / 101,jam,1 / 102,tea,2", {}, "--basket"),
        ("product,qty / tea,1 / jam,1 / tea,2", {}, "--basket"),
        (",0,1 / 0,tea,jam / 1,tea,egg / 2,milk,", {}, "--basket"),
        ("order_id,product / 1,Tea / NA,Jam / 2,Tea / NA,Egg", {}, "have no id"),
        ('"","V1" / "1","tea,jam" / "2","tea"', {"layout": "baskets"}, "looks like a header"),
        ('tid,items / 1,"[{""sku"":""tea""},{""sku"":""jam""}]"', {}, "records as text"),
    ],
)
def test_columns_are_not_guessed_where_that_could_be_wrong(content, options, cause):
    assert cause in refusal(found, content, **options)


def test_record_that_is_called_total_stays_and_a_mark_among_words_is_reported():
    result = mine_source(write("a.csv", "brand,region / Shell,NA / BP,EMEA / Total,EMEA"), layout="attributes")
    assert (result.summary.basket_count, '"NA" in region' in result.summary.warnings[0]) == (3, True)
