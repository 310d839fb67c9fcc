"""The pairs of frequent items that meet significantly less often than in other baskets of their size."""

import math

from basketql.common.measures import ROOM_LEFT, Counts
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent
from basketql.judge.fisher import with_log_p
from basketql.judge.item_sizes import ItemSizes
from basketql.judge.pairs import counted_pairs
from basketql.judge.sales import with_customers
from basketql.judge.sizes import count_by_size, with_expected
from basketql.search.limits import check_basket_sizes
from basketql.search.listed import members_of


def find_exclusions(baskets: Baskets, frequent: Frequent, known: Table | None, sizes: ItemSizes, alpha: float) -> Table:
    """`baskets` are pooled, and `known` are frequent pairs."""
    check_basket_sizes(baskets, frequent)
    engine, items, total, classes = baskets.engine.local, frequent.items, baskets.basket_count, sizes.classes
    # Alpha is divided among all pairs of frequent items.
    values = {"items": items, "basket_count": total, "evidence": math.log(max(math.comb(items.rows, 2), 1) / alpha)}
    vectors = engine.create("vectors", "judge/exclusions/vectors", sizes=sizes.rows, **values)
    common = engine.create(
        "common_pairs",
        "judge/exclusions/common_pairs",
        vectors=vectors,
        last_item_code=baskets.last_item_code,
        **values,
    )
    counted = counted_pairs(baskets, str(common), items, known)
    pairs = engine.create("rare_pairs", "judge/exclusions/rare_pairs", pairs=counted, vectors=vectors)
    pairs = pairs.numbered("itemset_id", items.rows)

    members = members_of(relation("judge/exclusions/itemsets", pairs=pairs), items)
    by_size = count_by_size(baskets, classes, members) if pairs.rows and not classes.is_one else None
    customers = None
    if baskets.has_customers and pairs.rows:
        singles = f"(SELECT item_id AS itemset_id, support_count FROM {items})"
        customers = with_customers(baskets, singles, where(members, f"itemset_id < {items.rows}"))
    # Too few baskets with both are too many with the first and without the second.
    apart = Counts("(first_count - row.together)", "first_count", f"({total} - second_count)", str(total))
    tested = relation(
        "judge/exclusions/tested",
        pairs=with_log_p(engine, pairs, apart),
        tests=with_expected(relation("judge/exclusions/tests", pairs=pairs, **values), by_size),
        free_variance=classes.free_variance,
        room_left=ROOM_LEFT.sql(Counts()),
        is_fishers=classes.is_one and classes.free_variance is None,
        customers=customers,
        **values,
    )
    of_categories = {"ancestors": baskets.ancestors, "named_items": baskets.named_items}
    described = relation("judge/exclusions/with_category", pairs=engine.copy("rare", tested), **of_categories, **values)
    return engine.create("exclusions", "judge/named_pairs", pairs=described, items=items)
