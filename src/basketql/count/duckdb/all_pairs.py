"""Every pair that meets at all, a range of first items at a time. No bitmap is made."""

import math
from collections.abc import Iterator
from itertools import pairwise

from basketql.db.engine import Table
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import recode

_PAIRS_IN_A_RANGE = 40_000_000
_BYTES_PER_PAIR = 100
# The pairs of so many items fit in the cache, so their lines need no sorting.
_COMMONEST_ITEMS = 1_000


def all_pairs(baskets: Baskets, items: Table) -> Iterator[str]:
    engine, pairs = baskets.engine.local, sum(math.comb(size, 2) * number for size, number in baskets.sizes.items())
    recoded = recode(baskets, items, baskets.dictionary.rows, ["weight"])
    ranges = max(math.ceil(pairs / _PAIRS_IN_A_RANGE), engine.batches_for(pairs * _BYTES_PER_PAIR))
    commonest = max(items.rows - _COMMONEST_ITEMS, 0)
    starts = engine.rows("count/duckdb/all_pairs/ranges", items=items, ranges=ranges, end=commonest)
    for start, end in pairwise([*(start for (start,) in starts), commonest, items.rows]):
        if start:
            whole, recoded = (
                recoded,
                engine.create("later", "count/duckdb/all_pairs/later", baskets=recoded, start=start),
            )
            engine.drop(whole)
        lines = relation("count/duckdb/all_pairs/lines", baskets=recoded, end=end, is_sorted=start < commonest)
        if start < commonest:
            yield relation("count/duckdb/all_pairs/totals", lines=(in_order := engine.copy("lines", lines)))
            engine.drop(in_order)
        else:
            yield relation("count/duckdb/all_pairs/totals", lines=lines)
    engine.drop(recoded)
