"""`count` and `occurrences`, on itemsets that no search has found, against sets in Python."""

import random
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pytest

from basketql.count import Parts, count, occurrences
from basketql.count import spark as spark_form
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


def holders(baskets, segment, items):
    return [n for n, basket in enumerate(baskets) if items <= basket and STORES[segment] in (None, store_of(n))]


@contextmanager
def encoded(baskets, itemsets, spark=None):
    lines = [(n, item, store_of(n)) for n, basket in enumerate(baskets) for item in basket or [None]]
    columns = "unnest(?::INTEGER[]) AS basket_id, unnest(?::VARCHAR[]) AS item, unnest(?::VARCHAR[]) AS store"
    file = str(Path("lines.parquet").absolute())
    duckdb.connect().sql(f"SELECT {columns}", params=list(map(list, zip(*lines, strict=True)))).write_parquet(file)
    options = SourceOptions(by="store" if any(segment for segment, _ in itemsets) else None)
    with open_workspace(file, options, None, Resources(), False, None, spark) as work:
        found = with_segments(work.read(Settings())[0], Settings())
        rows = ", ".join(str((n, item, segment)) for n, (segment, items) in enumerate(itemsets) for item in items)
        members = f"(VALUES {rows}) AS wanted (itemset_id, item, segment_id) JOIN {found.dictionary} USING (item)"
        yield found, f"(SELECT itemset_id, code, segment_id FROM {members})"


def assert_counts(spark, basket_count, sizes, parts, segments):
    baskets, itemsets = random_baskets(basket_count), random_itemsets(sizes, segments)
    with encoded(baskets, itemsets, spark) as (found, members):
        counts = count(found, members, parts and Parts(f"basket_id % {parts}", parts))
        counted = {(n, part): number for n, part, number in found.engine.local.run(f"FROM {counts}")}
    expected = Counter((n, held % (parts or 1)) for n, x in enumerate(itemsets) for held in holders(baskets, *x))
    assert counted == expected
    assert len(counted) > 5


CASES = [
    (2_500, range(1, 10), 3, 1),
    (2_500, [2, 3], None, 3),
    (128, [1], None, 1),
    (300, [1, 4], 17, 3),
    (200, [2], None, 3),
    (60, [2], 1, 1),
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


@pytest.mark.parametrize("segments", [1, 3])
def test_occurrences_are_the_baskets_that_hold_each_itemset(monkeypatch, segments):
    monkeypatch.setattr(duckdb_form, "_LINES_IN_SLICE", 9_000)
    baskets, itemsets = random_baskets(2_500), random_itemsets([1, 2, 5], segments)
    with encoded(baskets, itemsets) as (found, members):
        held = [
            row
            for some, rows in occurrences(found, members, "basket_id")
            for row in found.engine.run(f"SELECT itemset_id, basket_id FROM {rows} JOIN {some} USING (basket_no)")
        ]
    assert sorted(held) == [(n, basket) for n, itemset in enumerate(itemsets) for basket in holders(baskets, *itemset)]
