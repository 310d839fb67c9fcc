"""The counts of pairs of items, frequent or not."""

from basketql.count import TOP_ITEMS, count
from basketql.db.engine import Table
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import frequent_items


def counted_pairs(baskets: Baskets, pairs: str, items: Table, known: Table | None) -> str:
    """`pairs` of first_id and second_id, with the baskets that they are `together` in. `known` are frequent pairs."""
    values = {"pairs": pairs, "items": items, "known": known}
    unknown = baskets.engine.local.create("unknown_pairs", "judge/unknown_pairs", **values)
    return relation("judge/counted_pairs", counts=count(baskets.pooled, unknown) if unknown.rows else None, **values)


def top_pairs(baskets: Baskets, items: Table | None, known: Table | None, complete: str) -> str:
    """The pairs for a report's matrix. A plain run has nearly always counted them: those are `complete`."""
    if items is None or items.rows < min(baskets.item_counts.rows, 2):
        items, known, complete = frequent_items(baskets.pooled, baskets.count_of_commonest(TOP_ITEMS)), None, ""
    pairs = relation("judge/top_pairs", first=max(items.rows - TOP_ITEMS, 0), items=items)
    if complete:
        counted = relation("judge/counted_pairs", pairs=pairs, known=complete, counts=None)
    else:
        counted = counted_pairs(baskets, pairs, items, known)
    return relation("judge/named_pairs", pairs=counted, items=items)
