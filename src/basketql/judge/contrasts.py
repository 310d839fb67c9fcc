"""The items and rules whose rate in a segment differs from that in the rest.

An item is a rule with nothing on its left. A test has the shape of a rule too: among the pooled baskets with the left
side, those of the segment lead to the right side more often or less often than chance would have it.
"""

import math

from basketql.count import count, count_customers
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.sizes import SizeClasses, count_by_size, with_expected
from basketql.search.rules import Rules
from basketql.store.schema import RULE_KEY

_LONGEST = 3
# A rate must differ by this factor, and so many baskets must be found or expected.
_LEAST_RATIO, _FEWEST_BASKETS = 1.25, 10
# What the right side does without the left is drawn towards no difference, by this many baskets.
_PRIOR_BASKETS = 5


def find_contrasts(baskets: Baskets, rules: Rules, classes: SizeClasses, alpha: float) -> Table | None:
    """`baskets` have segments."""
    assert baskets.segments
    engine, (segments, item_counts, _) = baskets.engine.local, baskets.segments
    large_enough = max(engine.count(segments, f"segment_id > 0 AND basket_count >= {_FEWEST_BASKETS}"), 1)
    values = {
        "segments": segments,
        "item_counts": item_counts,
        "basket_count": baskets.basket_count,
        "item_count": baskets.item_counts.rows,
        "least_ratio": _LEAST_RATIO,
        "fewest": _FEWEST_BASKETS,
        # Alpha is divided among those segments, the two directions, and the sizes, whose shares add up to under 2.
        "log_alpha": math.log(alpha / (4 * large_enough)),
    }
    tests = [relation("judge/contrasts/of_items", **values)]
    if rules.rows:
        tests.append(_of_rules(baskets, rules, values))
    plain = engine.create("plain_contrasts", "judge/contrasts/plain", tests=tests, **values)
    if not plain.rows:
        return None

    itemsets = engine.create("compared", "judge/contrasts/itemsets", tests=plain).numbered("itemset_id")
    numbered = engine.create("contrast_tests", "judge/contrasts/numbered", tests=plain, itemsets=itemsets)
    # A segment goes with the size of the whole basket, so that is what is held equal.
    by_size = None if classes.is_one else count_by_size(baskets, classes._replace(shift=0), _members(itemsets))
    customers = None
    if baskets.has_customers:
        in_segments = f"(SELECT * REPLACE (customer || ' ' || segment_id AS customer) FROM {baskets.relation})"
        with_right = where(itemsets, f"itemset_id IN (SELECT unnest([itemset_id, consequent_id]) FROM {numbered})")
        customers = count_customers(baskets._replace(relation=in_segments), _members(with_right))
    tested = with_expected(numbered, by_size)
    passing = engine.create("passing", "judge/contrasts/adjusted", tests=tested, customers=customers, **values)
    values |= {"named_items": baskets.named_items, "rule_key": RULE_KEY}
    return engine.create("contrasts", "judge/contrasts/stored", tests=passing, **values)


def _of_rules(baskets: Baskets, rules: Rules, values: dict[str, object]) -> str:
    """What the search has not counted is counted now."""
    engine, itemsets = baskets.engine.local, rules.itemsets
    values = {**values, "levels": itemsets.levels[:_LONGEST], "longest": _LONGEST}
    known = engine.create("known", "judge/contrasts/known", members=itemsets.to_count(), **values)
    candidates = engine.create("candidates", "judge/contrasts/candidates", rules=rules.quickest, known=known, **values)
    needed = engine.create("needed", "judge/contrasts/needed", tests=candidates, known=known).numbered("itemset_id")
    unknown = where(needed, "support_count IS NULL")
    counts = count(baskets, _members(unknown)) if engine.count(unknown, most=1) else None
    values |= {"needed": needed, "counts": counts, "prior": _PRIOR_BASKETS}
    return relation("judge/contrasts/of_rules", tests=candidates, **values)


def _members(itemsets: object) -> str:
    return f"(SELECT itemset_id, unnest(codes) AS code, segment_id FROM {itemsets})"
