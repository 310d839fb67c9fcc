"""The one way to count. The search asks a `LevelCounter` for `pairs` and `extend`, and all else calls `count`.

Words, blocks and slots are private to this package. Each engine has a form that knows them.
"""

from collections.abc import Iterator

from basketql.count import spark
from basketql.count.duckdb import itemsets as duckdb_itemsets
from basketql.count.duckdb import levels as duckdb_levels
from basketql.count.itemsets import Parts, Wanted
from basketql.count.levels import TOP_ITEMS, Candidates, Level, LevelCounter
from basketql.db.engine import Table
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent

__all__ = ["TOP_ITEMS", "Candidates", "Level", "LevelCounter", "Parts", "count", "level_counter", "occurrences"]

_LEVEL_COUNTERS: dict[str, type[LevelCounter]] = {"duckdb": duckdb_levels.Levels, "spark": spark.Levels}
_ITEMSET_COUNTERS = {"duckdb": duckdb_itemsets.count_itemsets, "spark": spark.count_itemsets}


def level_counter(frequent: Frequent, stops_at_pairs: bool) -> LevelCounter:
    return _LEVEL_COUNTERS[frequent.engine.dialect.name](frequent, stops_at_pairs)


def count(baskets: Baskets, itemsets: object, parts: Parts | None = None) -> Table:
    """Rows of (itemset_id, part, support_count), wherever that is above 0.

    `itemsets` has a row (itemset_id, code, segment_id) for each of their items. They need not be frequent.
    """
    engine = baskets.engine
    with engine.local.joining_as_written(), engine.dropping_tables() as kept:
        wanted = Wanted(baskets, itemsets, parts)
        counts = _ITEMSET_COUNTERS[engine.dialect.name](wanted) if wanted.sizes else []
        # Each slice of the baskets gives a table for each size.
        overlap = len(counts) > len(wanted.sizes)
        kept.append(totals := engine.local.create("counts", "count/totals", counts=counts, overlap=overlap))
    return totals


def occurrences(baskets: Baskets, itemsets: object, key: str) -> Iterator[tuple[Table, str]]:
    """Which baskets hold the itemsets, in DuckDB only. The baskets of one value of the column `key` come together.

    Each step has some baskets as (basket_no, `key`), and a relation of (itemset_id, basket_no).
    """
    return duckdb_itemsets.occurrences(Wanted(baskets, itemsets, None, key), key)
