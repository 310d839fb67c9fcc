"""Any itemsets: each is the intersection of its first item's pairs, or of its items where those are few."""

import math
from collections.abc import Iterator

from basketql.count.duckdb import WORD_BITS, numbered
from basketql.count.duckdb.bitmaps import blocks_of, item_bitmaps, only_these_pairs
from basketql.count.itemsets import Wanted
from basketql.count.levels import word_values
from basketql.count.plan import Plan, block_words
from basketql.db.engine import Rowset, Table, Values, where
from basketql.db.templates import relation

_LINES_IN_SLICE = 3_000_000
# Up to these, bitmaps of single items over all baskets cost less than joining each basket to itself.
_FEW_ITEMS, _FEW_ITEMSETS = 64, 2_000
# A word is taken apart in pieces, whose bits are looked up in a table.
_PIECE_BITS = 11


def count_itemsets(wanted: Wanted) -> list[Rowset]:
    are_few = wanted.items.rows <= _FEW_ITEMS and wanted.itemsets.rows <= _FEW_ITEMSETS
    return [
        wanted.engine.create("counted", "count/duckdb/itemset_totals", shared=shared, **values)
        for _, values in ([_item_bitmaps(wanted)] if are_few else _pair_bitmaps(wanted, "rowid", keeps_places=False))
        for shared in _intersections(wanted, values)
    ]


def occurrences(wanted: Wanted, key: str) -> Iterator[tuple[Table, str]]:
    bits = wanted.engine.create("bits", "count/duckdb/bits", piece_bits=_PIECE_BITS)
    for baskets, values in _pair_bitmaps(wanted, key, keeps_places=True):
        shared = _intersections(wanted, values)
        yield baskets, relation("count/duckdb/occurrences", shared=shared, bits=bits, piece_bits=_PIECE_BITS, **values)


def _values(wanted: Wanted, typical_baskets: float, most_baskets: int) -> dict[str, object]:
    plan = Plan(WORD_BITS, block_words(typical_baskets, WORD_BITS))
    return word_values(wanted.item_count, most_baskets, plan) | {"are_of_items": False}


def _intersections(wanted: Wanted, values: Values) -> list[str]:
    return [relation("count/duckdb/intersect", wanted=wanted, size=size, **values) for size in wanted.sizes]


def _item_bitmaps(wanted: Wanted) -> tuple[Table, Values]:
    baskets = numbered(wanted.baskets())
    # A statement with wide blocks takes longer to plan than a few narrow ones take to count.
    values = _values(wanted, baskets.rows / 64, baskets.rows) | {"are_of_items": True}
    return baskets, values | {"blocks": item_bitmaps(wanted.engine, baskets, values)}


def _pair_bitmaps(wanted: Wanted, key: str, keeps_places: bool) -> Iterator[tuple[Table, Values]]:
    """The baskets a slice at a time, with the bitmaps of the pairs that are needed. The next slice drops them."""
    local, every, pairs = wanted.engine.local, wanted.baskets(), wanted.pairs()
    slices = max(math.ceil(wanted.line_count / _LINES_IN_SLICE), 1)
    values = _values(wanted, wanted.typical_baskets / slices, every.rows)
    values |= only_these_pairs(local, pairs, values)
    for number in range(slices):
        in_slice = where(every, f"hash({key}) % {slices} = {number}")
        baskets = numbered(local.copy("slice", in_slice) if slices > 1 else every)
        places: Rowset = relation("count/duckdb/places", baskets=baskets, starts=None, **values)
        places = local.copy("places", places) if keeps_places else places
        words = relation("count/duckdb/words", baskets=baskets, places=places, **values)
        blocks = local.copy("blocks", blocks_of(words, values))
        yield baskets, values | {"blocks": blocks, "places": places}
        local.drop(*(table for table in (baskets, places, blocks) if isinstance(table, Table)))
