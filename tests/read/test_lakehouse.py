"""Folders, object storage, and Delta and Iceberg tables that their makers' libraries wrote."""

from datetime import date
from pathlib import Path

import deltalake
import duckdb
import pyarrow
import pytest
from helpers import cli, mine_source, query, refusal, s3_files, write
from naive import naive_mine
from pyiceberg.catalog.sql import SqlCatalog

import basketql

BASKETS = [["a", "b"], ["a", "b", "c"], ["a", "c"], ["b"]]
LINES = pyarrow.Table.from_pylist(
    [
        {"tid": number, "sku": item, "Sold On": date(2026, 1, 1 + 5 * number), "store": f"St {number % 2}/é"}
        for number, basket in enumerate([*BASKETS, ["deleted"]])
        for item in basket
    ]
)


def hive(folder, format):
    rows = duckdb.connect().from_arrow(LINES).filter("sku <> 'deleted'")
    rows.query("rows", f"COPY rows TO '{folder}' (FORMAT {format}, PARTITION_BY (store))")
    for name in ("_SUCCESS", ".part.csv.crc", "_temporary/0/part.csv"):
        write(f"{folder}/{name}", "x")


@pytest.mark.parametrize("place", ["disk", "bucket"])
@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_folder_is_read_with_the_columns_of_its_partitions(request, format, place):
    hive(source := "sales", format)
    if place == "bucket":
        source = f"{request.getfixturevalue('bucket')}/sales"
        s3_files().put("sales", source, recursive=True)
    assert mine_source(source, where="store = 'St 1/é'").found == naive_mine(BASKETS[1::2])
    assert mine_source(f"{source}/*/*.{format}", time="Sold On", last="6d").found == naive_mine(BASKETS[2:])


@pytest.mark.parametrize("other", ["notes.txt", "old.csv.zst", "store=3/000000_0"])
def test_folder_of_several_kinds_of_files_names_a_pattern(other):
    hive("sales", "parquet")
    write(f"sales/{other}", "hello")
    assert "'sales/**/*.parquet'" in refusal(mine_source, "sales")
    assert mine_source("sales/**/*.parquet").found == naive_mine(BASKETS)


def test_bad_address_in_storage_names_the_cause(bucket):
    s3_files().pipe(f"{bucket}/a.csv", b"tid,sku\n1,a\n1,b,c\n")
    assert f"{bucket}/a.csv, line 3" in refusal(mine_source, f"{bucket}/a.csv")
    assert "There is no file" in refusal(mine_source, f"{bucket}/b.csv")
    assert "hunter2" not in refusal(mine_source, "s3://key:hunter2@shop/a.csv")


def delta(folder):
    deltalake.write_deltalake(folder, LINES, partition_by=["Sold On"])
    (table := deltalake.DeltaTable(folder)).delete("sku = 'deleted'")
    return table


def iceberg(folder):
    where = folder if "://" in folder else str(Path(folder).absolute())
    files = {"py-io-impl": "pyiceberg.io.fsspec.FsspecFileIO"}
    catalog = SqlCatalog("shop", uri="sqlite:///catalog.sqlite", warehouse=where, **files)
    catalog.create_namespace("shop")
    table = catalog.create_table("shop.sales", LINES.schema, location=where)
    table.append(LINES)
    table.delete("sku = 'deleted'")
    return table


@pytest.mark.parametrize("place", ["disk", "bucket"])
@pytest.mark.parametrize("make", [delta, iceberg])
def test_lakehouse_table_is_read_without_its_deleted_rows(request, make, place):
    folder = f"{request.getfixturevalue('bucket')}/sales" if place == "bucket" else "sales"
    table = make(folder)
    assert mine_source(table).found == naive_mine(BASKETS)
    result = mine_source(folder, time="Sold On", last="6d", where="store LIKE 'St%'")
    assert (result.found, result.summary.lines.outside_window) == (naive_mine(BASKETS[2:]), 5)
    assert mine_source(folder, query="FROM source WHERE tid < 2").found == naive_mine(BASKETS[:2])
    assert "deleted rows" in refusal(mine_source, f"{folder}/**/*.parquet")
    for new_lines in (8, 1):
        assert basketql.load(folder, into="lines", time="Sold On", incremental=True).new_line_count == new_lines
    assert query("basketql.duckdb", "SELECT count(*) FROM lines") == [(8,)]


def test_iceberg_version_that_only_a_catalog_knows_is_never_guessed_silently():
    current = Path(iceberg("sales").metadata_location)
    assert current.name in cli("mine", "sales").stderr
    rival = current.copy(current.with_name(f"{current.name[:6]}rival.metadata.json"))
    assert str(rival) in refusal(mine_source, "sales")
    assert "catalog" not in str(mine_source(current).summary.warnings)
