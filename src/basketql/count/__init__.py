"""The one way to count. The search asks a `LevelCounter` for `pairs` and `extend`, and all else calls `count`.

Words, blocks and slots are private to this package. Each engine has a form that knows them.
"""

from collections.abc import Callable, Iterator
from functools import partial

from basketql.count import spark
from basketql.count.duckdb import itemsets as duckdb_itemsets
from basketql.count.duckdb import levels as duckdb_levels
from basketql.count.itemsets import Parts, Wanted, by_first_part
from basketql.count.levels import TOP_ITEMS, Candidates, Level, LevelCounter
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent
lazy from basketql.count.duckdb import all_pairs, amounts, customers

__all__ = [
    "TOP_ITEMS",
    "Candidates",
    "Level",
    "LevelCounter",
    "Parts",
    "by_first_part",
    "count",
    "count_customers",
    "level_counter",
    "sum_values",
    "weighted_pairs",
]

_LEVEL_COUNTERS: dict[str, type[LevelCounter]] = {"duckdb": duckdb_levels.Levels, "spark": spark.Levels}
_ITEMSET_COUNTERS = {"duckdb": duckdb_itemsets.count_itemsets, "spark": spark.count_itemsets}


def level_counter(frequent: Frequent, stops_at_pairs: bool) -> LevelCounter:
    return _LEVEL_COUNTERS[frequent.engine.dialect.name](frequent, stops_at_pairs)


def count(baskets: Baskets, itemsets: object, *divisions: Parts) -> Table:
    """Rows of (itemset_id, part, support_count), wherever that is above 0.

    `itemsets` has a row (itemset_id, code, segment_id) for each of their items. They need not be frequent.
    The parts of several divisions are numbered on from each other.
    """

    def counted() -> str:
        wanted = Wanted(baskets, itemsets, divisions)
        counts = _ITEMSET_COUNTERS[baskets.engine.dialect.name](wanted) if wanted.sizes else []
        # Each slice of the baskets gives a table for each size.
        return relation("count/totals", counts=counts, overlap=len(counts) > len(wanted.sizes))

    return _only_table(baskets.engine, "counts", counted)


def count_customers(baskets: Baskets, itemsets: object) -> Table:
    """Rows of (itemset_id, customer_count, top_customer_baskets, repeats, repeat_pairs), in DuckDB only."""
    wanted = partial(Wanted, baskets, itemsets, (), "customer")
    return _only_table(baskets.engine, "customers", lambda: customers.count_customers(wanted()))


def sum_values(baskets: Baskets, itemsets: object, line_values: Table) -> Table:
    """Rows of (itemset_id, code, revenue): each item's value in the baskets that hold its itemset. In DuckDB only."""
    wanted = partial(Wanted, baskets, itemsets, (), "basket_id")
    return _only_table(baskets.engine, "revenues", lambda: amounts.sum_values(wanted(), line_values))


def weighted_pairs(baskets: Baskets, items: Table) -> Iterator[str]:
    """Every pair of `items` that meets, as (first_id, second_id, together, weight), in DuckDB only.

    The baskets have a `weight`. Each relation has other pairs, and can be read until the next is asked for.
    """
    return all_pairs.all_pairs(baskets, items)


def _only_table(engine: Engine, name: str, make_rows: Callable[[], str]) -> Table:
    """The tables that it takes to make the rows are dropped."""
    with engine.local.joining_as_written(), engine.dropping_tables() as kept:
        kept.append(table := engine.local.copy(name, make_rows()))
    return table
