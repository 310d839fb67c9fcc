"""`--significant`: grows the significant rules, and then makes the itemsets that they need."""

from basketql.common.progress import Progress
from basketql.count import Level
from basketql.db.engine import Table
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import keep_frequent
from basketql.judge.significance import SignificantRules, keep_significant
from basketql.mining.targets import Targets
from basketql.options.settings import Settings
from basketql.search.itemsets import Itemsets, Search, describe, find_itemsets, search_limits
from basketql.search.listed import levels_with_subsets
from basketql.search.rules import Rules, make_rules


def find_significant(baskets: Baskets, targets: Targets, settings: Settings, progress: Progress) -> Rules:
    engine, min_count = baskets.engine.local, settings.min_count_among(baskets.basket_count)
    every = find_itemsets(baskets, min_count, settings, progress) if settings.kinds else None
    frequent = every.frequent if every else keep_frequent(targets.baskets, min_count)
    limits = search_limits(targets.baskets, frequent, settings)
    levels = (
        every.levels[:2] if every else list(Search(frequent, min(settings.max_length or 2, 2), limits, progress).run())
    )
    items, significant = targets.items_in_all(frequent.items), list[Table]()
    # Among the baskets of a target, other pairs have only a part of their count.
    pairs = levels[1].itemsets if len(levels) > 1 and targets.baskets is baskets else None
    if len(levels) > 1:
        search = SignificantRules(baskets, items, levels[1].itemsets, pairs, settings)
        for grown in search.grow(targets.ids(items).get("consequent", ""), progress):
            significant.append(grown)
            limits.check_rules(levels, sum(table.rows for table in significant))
    itemsets = every or Itemsets(frequent._replace(items=items))
    if levels and not every:
        singles = Level(1, 0, engine.create("itemsets_1", "count/singles", items=items, count_type="BIGINT"))
        for level in levels_with_subsets(baskets, singles, significant, items, pairs):
            itemsets = describe(engine, itemsets, level)
    rules = make_rules(itemsets, baskets.basket_count, settings, targets.filter(itemsets))
    return keep_significant(rules, significant)
