"""Any itemsets: each is the intersection of its first item's pairs, or of its items where those are few."""

import math
from collections.abc import Callable

from basketql.count.duckdb import WORD_BITS, numbered
from basketql.count.duckdb.bitmaps import blocks_of, item_bitmaps, only_these_pairs
from basketql.count.itemsets import Wanted
from basketql.count.levels import word_values
from basketql.count.plan import Plan, block_words
from basketql.db.background import side_by_side
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Rowset, Table, Values, where
from basketql.db.templates import relation

_LINES_IN_SLICE = 3_000_000
# Up to these, bitmaps of single items over all baskets cost less than joining each basket to itself.
_FEW_ITEMS, _FEW_ITEMSETS = 64, 2_000


def count_itemsets(wanted: Wanted) -> list[Rowset]:
    engine = wanted.engine.local

    def totals(blocks: Table, values: Values) -> list[Rowset]:
        def of_size(db: DuckDBEngine, shared: str) -> Rowset:
            return db.create("counted", "count/duckdb/itemset_totals", shared=shared, **values)

        return side_by_side(engine, of_size, intersections(wanted, blocks, values))

    def count_slice(baskets: Table, values: Values) -> list[Rowset]:
        return totals(engine.copy("blocks", blocks_of(words_of(baskets, values), values)), values)

    if wanted.items.rows > _FEW_ITEMS or wanted.itemsets.rows > _FEW_ITEMSETS:
        return in_slices(wanted, wanted.pairs(), count_slice)
    baskets = numbered(wanted.baskets())
    # A statement with wide blocks takes longer to plan than a few narrow ones take to count.
    values = _values(wanted, baskets.rows / 64, baskets.rows) | {"are_of_items": True}
    return totals(item_bitmaps(engine, baskets, values), values)


def in_slices(wanted: Wanted, pairs: object, work: Callable[[Table, Values], list[Rowset]]) -> list[Rowset]:
    """Give `work` the baskets a slice at a time, with what lets only `pairs` get words. Only its results stay."""
    engine, every, results = wanted.engine.local, wanted.baskets(), list[Rowset]()
    slices = max(math.ceil(wanted.line_count / _LINES_IN_SLICE), 1)
    values = _values(wanted, wanted.typical_baskets / slices, every.rows)
    values |= only_these_pairs(engine, pairs, values)
    for number in range(slices):
        with engine.dropping_tables() as kept:
            in_slice = where(every, f"hash({wanted.key or 'rowid'}) % {slices} = {number}")
            kept += work(numbered(engine.copy("slice", in_slice) if slices > 1 else every), values)
        results += kept
    return results


def words_of(baskets: Table, values: Values, places: Table | None = None) -> str:
    of_lines = places or relation("count/duckdb/places", baskets=baskets, starts=None, **values)
    return relation("count/duckdb/words", baskets=baskets, places=of_lines, **values)


def intersections(wanted: Wanted, blocks: Table, values: Values) -> list[str]:
    """For each size, the blocks of the itemsets."""
    return [
        relation("count/duckdb/intersect", wanted=wanted, size=size, blocks=blocks, **values) for size in wanted.sizes
    ]


def _values(wanted: Wanted, typical_baskets: float, most_baskets: int) -> dict[str, object]:
    plan = Plan(WORD_BITS, block_words(typical_baskets, WORD_BITS))
    return word_values(wanted.item_count, most_baskets, plan) | {"are_of_items": False}
