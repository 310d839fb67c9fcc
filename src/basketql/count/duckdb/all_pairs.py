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


def all_pairs(baskets: Baskets, items: Table) -> Iterator[str]:
    engine, pairs = baskets.engine.local, sum(math.comb(size, 2) * number for size, number in baskets.sizes.items())
    recoded = recode(baskets, items, baskets.dictionary.rows, ["weight"])
    ranges = max(math.ceil(pairs / _PAIRS_IN_A_RANGE), engine.batches_for(pairs * _BYTES_PER_PAIR))
    starts = [start for (start,) in engine.rows("count/duckdb/all_pairs/ranges", items=items, ranges=ranges)]
    for start, end in pairwise([*starts, items.rows]):
        lines = engine.create("lines", "count/duckdb/all_pairs/lines", baskets=recoded, start=start, end=end)
        yield relation("count/duckdb/all_pairs/totals", lines=lines)
        engine.drop(lines)
    engine.drop(recoded)
