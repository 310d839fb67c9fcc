"""Itemsets that are given as sorted lists of `item_ids`, and were not found level by level."""

from collections.abc import Sequence

from basketql.count import Level, count
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets


def members_of(itemsets: object, items: Table) -> str:
    """In the form that `count` takes."""
    return relation("search/listed/members", itemsets=itemsets, items=items)


def count_listed(baskets: Baskets, itemsets: Table, items: Table, pairs: Table | None) -> Table:
    """Rows of (item_ids, support_count). If there are `pairs`, they have the count of every pair that is listed."""
    engine, numbered = baskets.engine.local, itemsets.numbered("itemset_id")
    unknown = where(numbered, f"len(item_ids) > {2 if pairs else 1}")
    counts = count(baskets, members_of(unknown, items)) if engine.count(unknown, most=1) else None
    return engine.create("listed", "search/listed/counts", itemsets=numbered, items=items, pairs=pairs, counts=counts)


def levels_with_subsets(
    baskets: Baskets, singles: Level, listed: Sequence[Table], items: Table, pairs: Table | None
) -> list[Level]:
    """`listed` has a table for each size from 2. Rules need the subsets of their itemsets too."""
    engine, subsets, levels = baskets.engine.local, list[Table](), [singles]
    for table in reversed(listed):
        subsets.append(engine.create("subsets", "search/listed/subsets", listed=table, longer=subsets and subsets[-1]))
    if listed:
        counts = count_listed(baskets, engine.create("subsets", "db/union", tables=subsets), items, pairs)
    for size in range(2, len(listed) + 2):
        values = {"counts": counts, "size": size, "shorter": levels[-1].itemsets}
        levels.append(levels[-1].followed_by(engine.create(f"itemsets_{size}", "search/listed/level", **values)))
    return levels
