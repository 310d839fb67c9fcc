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
# The pairs of so many items are counted in an array, and their lines need no sorting.
_COMMONEST_ITEMS = 2_000


def all_pairs(baskets: Baskets, items: Table) -> Iterator[str]:
    engine, pairs = baskets.engine.local, sum(math.comb(size, 2) * number for size, number in baskets.sizes.items())
    recoded = recode(baskets, items, baskets.dictionary.rows, ["weight"], is_sorted=False)
    ranges = max(math.ceil(pairs / _PAIRS_IN_A_RANGE), engine.batches_for(pairs * _BYTES_PER_PAIR))
    # A cell with a weight takes about three times the room of a plain count.
    commonest = max(items.rows - min(_COMMONEST_ITEMS, math.isqrt(engine.most_cells // 3)), 0)
    starts = engine.rows("count/duckdb/all_pairs/ranges", items=items, ranges=ranges, end=commonest)
    for start, end in pairwise([*(start for (start,) in starts), commonest, items.rows]):
        if start:
            whole, recoded = (
                recoded,
                engine.create("later", "count/duckdb/all_pairs/later", baskets=recoded, start=start),
            )
            engine.drop(whole)
        values = {"start": start, "end": end, "width": max(items.rows - start, 1), "in_array": start == commonest}
        lines = relation("count/duckdb/all_pairs/lines", baskets=recoded, **values)
        if start == commonest:
            with engine.counting_in_array((end - start) ** 2):
                table = engine.create("pairs", "count/duckdb/all_pairs/totals", lines=lines, **values)
            yield str(table)
        else:
            table = engine.copy("lines", lines)
            yield relation("count/duckdb/all_pairs/totals", lines=table, **values)
        engine.drop(table)
    engine.drop(recoded)
