"""Pairs of items, frequent or not: those that repel each other, and those of the commonest items."""

import math

from basketql.common.measures import Counts
from basketql.count import count
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent, frequent_items
from basketql.judge.fisher import with_log_p
from basketql.search.limits import check_basket_sizes

_TOP_ITEMS = 30


def _counted(baskets: Baskets, pairs: str, items: Table, known: Table | None) -> str:
    """`pairs` of first_id and second_id, with the baskets that they are `together` in. `known` are frequent pairs."""
    values = {"pairs": pairs, "items": items, "known": known}
    unknown = baskets.engine.local.create("unknown_pairs", "judge/unknown_pairs", **values)
    return relation("judge/counted_pairs", counts=count(baskets.pooled, unknown) if unknown.rows else None, **values)


def find_exclusions(baskets: Baskets, frequent: Frequent, known: Table | None, alpha: float) -> Table:
    """The pairs of frequent items that are together significantly less often than chance would have them."""
    check_basket_sizes(baskets, frequent)
    engine, total = baskets.engine.local, baskets.basket_count
    # Alpha is divided among all pairs of frequent items.
    evidence = math.log(max(math.comb(frequent.items.rows, 2), 1) / alpha)
    values = {"items": frequent.items, "basket_count": total}
    candidates = engine.create("could_exclude", "judge/could_exclude", evidence=evidence, **values)
    counted = _counted(baskets, str(candidates), frequent.items, known)
    pairs = engine.create("repelling", "judge/repelling_pairs", pairs=counted, **values)
    # Too few baskets with both are too many with the first and without the second.
    apart = Counts("(first_count - row.together)", "first_count", f"({total} - second_count)", str(total))
    significant = where(with_log_p(engine, pairs, apart), f"log_p <= {-evidence!r}")
    return engine.create("exclusions", "judge/named_pairs", pairs=significant, items=frequent.items, has_p_value=True)


def top_pairs(baskets: Baskets, items: Table | None, known: Table | None) -> str:
    """The pairs for a report's matrix. A plain run's frequent items and pairs spare most of the counting."""
    if items is None or items.rows < min(baskets.item_counts.rows, 2):
        items, known = frequent_items(baskets.pooled, baskets.count_of_commonest(_TOP_ITEMS)), None
    pairs = relation("judge/top_pairs", first=max(items.rows - _TOP_ITEMS, 0), items=items)
    return relation("judge/named_pairs", pairs=_counted(baskets, pairs, items, known), items=items, has_p_value=False)
