"""Pairs of frequent items that are together significantly less often than chance would have them."""

import math

from basketql.common.measures import Counts
from basketql.db.duckdb_engine import Engine, Table
from basketql.encode.baskets import Encoded, Frequent
from basketql.judge.fisher import with_log_p
from basketql.search.limits import check_basket_sizes


def find_exclusions(engine: Engine, encoded: Encoded, frequent: Frequent, alpha: float) -> Table:
    """Alpha is divided among all pairs of frequent items."""
    check_basket_sizes(engine, encoded, frequent)
    evidence = math.log(max(math.comb(frequent.items.rows, 2), 1) / alpha)
    total = encoded.basket_count
    values = {"items": frequent.items, "basket_count": total}
    firsts = engine.create("could_exclude", "judge/could_exclude", evidence=evidence, **values)
    pairs = engine.create("repelling", "judge/repelling_pairs", baskets=frequent.baskets, firsts=firsts, **values)
    # Too few baskets with both are too many with the first and without the second.
    apart = Counts("(first_count - row.together)", "first_count", f"({total} - second_count)", str(total))
    tested = with_log_p(engine, str(pairs), apart)
    significant = f"(SELECT * FROM ({tested}) WHERE log_p <= {-evidence!r})"
    return engine.create("exclusions", "judge/named_pairs", pairs=significant, items=frequent.items, has_p_value=True)
