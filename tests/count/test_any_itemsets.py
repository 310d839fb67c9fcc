"""`count`, `count_customers` and `sum_values`, on itemsets that no search has found, against sets in Python."""

import random
from collections import Counter
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet
import pytest

from basketql.count import Parts, count, count_customers, sum_values
from basketql.count import spark as spark_form
from basketql.count.duckdb import WORD_BITS
from basketql.count.duckdb import itemsets as duckdb_form
from basketql.encode.frequent import with_segments
from basketql.encode.workspace import open_workspace
from basketql.options.settings import Resources, Settings
from basketql.options.source import SourceOptions

ITEMS = "abcdefghijkl"
# A store's segment id is its place in this list. The pooled baskets come first.
STORES = [None, "north", "south"]


def random_baskets(number):
    """The first items are in nearly every basket, so that even long itemsets occur. The last is in one."""
    chance = random.Random(number)
    baskets = [{item for n, item in enumerate(ITEMS[:-1]) if chance.random() < 0.95 - n / 14} for _ in range(number)]
    baskets[-1].add(ITEMS[-1])
    return baskets


def random_itemsets(sizes, segments):
    chance = random.Random(0)
    return [(chance.randrange(segments), set(chance.sample(ITEMS, size))) for size in sizes for _ in range(8)]


def store_of(number):
    return STORES[1 + (number % 7 > 1)]


def payer_of(number):
    """One has a fifth of the baskets, others a few or one, and some baskets have none."""
    return [None, "wholesaler", f"often {number % 37}", f"seldom {number % 401}", f"once {number}"][number % 5]


def holders(baskets, segment, items):
    return [n for n, basket in enumerate(baskets) if items <= basket and STORES[segment] in (None, store_of(n))]


@contextmanager
def encoded(baskets, itemsets, spark=None, price=lambda n, item: 1, **options):
    lines = [
        {"basket_id": n, "item": item, "store": store_of(n), "payer": payer_of(n), "price": price(n, item or " ")}
        for n, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    file = str(Path("lines.parquet").absolute())
    pyarrow.parquet.write_table(pa.Table.from_pylist(lines), file)
    options = SourceOptions(by="store" if any(segment for segment, _ in itemsets) else None, **options)
    with open_workspace(file, options, None, Resources(), False, None, spark) as work:
        found = with_segments(work.read(Settings())[0], Settings())
        rows = ", ".join(str((n, item, segment)) for n, (segment, items) in enumerate(itemsets) for item in items)
        members = f"(VALUES {rows}) AS wanted (itemset_id, item, segment_id) JOIN {found.dictionary} USING (item)"
        yield found, f"(SELECT itemset_id, code, segment_id FROM {members})"


def assert_counts(spark, basket_count, sizes, divisions, segments):
    baskets, itemsets = random_baskets(basket_count), random_itemsets(sizes, segments)
    with encoded(baskets, itemsets, spark) as (found, members):
        counts = count(found, members, *(Parts(f"basket_id % {parts}", parts) for parts in divisions))
        counted = {(n, part): number for n, part, number in found.engine.local.run(f"FROM {counts}")}
    expected = Counter(
        (n, sum(divisions[:place]) + held % parts)
        for n, itemset in enumerate(itemsets)
        for held in holders(baskets, *itemset)
        for place, parts in enumerate(divisions or [1])
    )
    assert counted == expected
    assert len(counted) > 5


CASES = [
    (2_500, range(1, 10), [3], 1),
    (2_500, [2, 3], [], 3),
    (128, [1], [], 1),
    (300, [1, 4], [17, 2], 3),
    (200, [2], [], 3),
    (60, [2], [1], 1),
]


@pytest.mark.parametrize("case", CASES, ids=str)
@pytest.mark.parametrize(
    "forced", [{}, {"_FEW_ITEMS": 0}, {"_FEW_ITEMS": 0, "_LINES_IN_SLICE": 5_000}], ids=["items", "pairs", "slices"]
)
def test_counts_equal_those_of_sets(monkeypatch, forced, case):
    for name, value in forced.items():
        monkeypatch.setattr(duckdb_form, name, value)
    assert_counts(None, *case)


@pytest.mark.xdist_group("spark")
@pytest.mark.parametrize("case", CASES[:5], ids=str)
def test_counts_on_spark_equal_those_of_sets(monkeypatch, spark, case):
    monkeypatch.setattr(spark_form, "_ITEMSETS_IN_A_JOB", 150)
    assert_counts(spark, *case)


@pytest.mark.parametrize(("segments", "lines_in_slice"), [(1, 9_000), (3, 9_000), (1, 10**6)])
def test_customers_equal_those_of_sets(monkeypatch, segments, lines_in_slice):
    monkeypatch.setattr(duckdb_form, "_LINES_IN_SLICE", lines_in_slice)
    baskets, itemsets = random_baskets(2_500), random_itemsets([1, 2, 5, 9], segments)
    with encoded(baskets, itemsets, customer="payer") as (found, members):
        rows = found.engine.run(f"FROM {count_customers(found, members)} ORDER BY itemset_id")
    expected = []
    for n, itemset in enumerate(itemsets):
        if counts := Counter(filter(None, map(payer_of, holders(baskets, *itemset)))).values():
            expected.append((n, len(counts), max(counts), sum(counts) - len(counts), sum(k * (k - 1) for k in counts)))
    assert rows == expected
    assert max(top for _, _, top, *_ in rows) > 2 * WORD_BITS


@pytest.mark.parametrize(
    ("segments", "price"),
    [
        (1, lambda n, item: Decimal(n * ord(item) % 997) / 100),
        (3, lambda n, item: Decimal(n % 11 - 7) * ord(item)),
        (1, lambda n, item: Decimal(n**5 + ord(item)) / 10**9),
        (1, lambda n, item: None if n % 3 else Decimal(-2)),
        (1, lambda n, item: Decimal(0)),
    ],
    ids=["cents", "refunds", "many digits", "blanks", "zero"],
)
def test_values_add_up_exactly(monkeypatch, segments, price):
    monkeypatch.setattr(duckdb_form, "_LINES_IN_SLICE", 9_000)
    baskets, itemsets = random_baskets(2_500), random_itemsets([1, 2, 5], segments)
    with encoded(baskets, itemsets, price=price, value="price") as (found, members):
        rows = f"{sum_values(found, members, found.values)} JOIN {found.dictionary} USING (code)"
        sums = {
            (n, item): revenue for n, item, revenue in found.engine.run(f"SELECT itemset_id, item, revenue FROM {rows}")
        }
    expected = {
        (n, item): sum(price(basket, item) or 0 for basket in held)
        for n, (segment, items) in enumerate(itemsets)
        if (held := holders(baskets, segment, items))
        for item in items
    }
    assert sums == expected
