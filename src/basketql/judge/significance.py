"""The search for significant rules. A rule is tested if it has two items, or is a significant rule plus one item."""

import math
from collections.abc import Iterator

from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.db.engine import Table, numbered_batches, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.fisher import with_log_p
from basketql.judge.sales import with_customers
from basketql.judge.sizes import count_by_size, size_classes, with_adjusted_p, with_counts, with_expected
from basketql.options.settings import Settings
from basketql.search.listed import count_listed, members_of
from basketql.search.rules import Rules

_BYTES_PER_CANDIDATE = 300


class SignificantRules:
    """Webb (2008): the sides are associated, and so is each item of the antecedent among the baskets of the others.

    A rule is a row with the sorted `item_ids` of both sides, and the `consequent_id` among them.
    """

    def __init__(
        self, baskets: Baskets, items: Table, pairs: Table, known_pairs: Table | None, settings: Settings
    ) -> None:
        self.baskets, self.engine = baskets, baskets.engine.local
        self.items = items
        self.known_pairs = known_pairs
        self.classes = size_classes(baskets)
        self.longest = min(settings.max_length or math.inf, (settings.max_antecedent or math.inf) + 1)
        segments = baskets.segments and baskets.segments.table
        self.values = {
            "neighbours": self.engine.create("neighbours", "judge/significant/neighbours", pairs=pairs),
            "items": self.engine.create(
                "tested_items",
                "judge/significant/items",
                items=items,
                segments=segments,
                baskets=baskets,
                min_count=settings.min_count_among(baskets.basket_count),
            ),
            # A rule may grow from one without a target on its left, which is in other baskets too.
            "pairs_bound_counts": bool(known_pairs) or not settings.if_,
            "log_alpha": math.log(settings.alpha / (segments.rows if segments else 1)),
        }

    def grow(self, consequents: str, progress: Progress) -> Iterator[Table]:
        """The significant rules of 2 items, of 3 and so on, at any confidence. `consequents` is a SELECT of ids."""
        rules = self.engine.create("seeds", "judge/significant/seeds", consequents=consequents, **self.values)
        size = 2
        while size <= self.longest:
            progress(Step("Significant", f"testing rules of {counted(size, 'item')}"))
            with self.baskets.engine.dropping_tables() as kept:
                candidates = self._promising_extensions(rules, size)
                kept.append(rules := self._passing(candidates, size) if candidates.rows else candidates)
            if not rules.rows:
                return
            yield rules
            size += 1

    def _promising_extensions(self, shorter: Table, size: int) -> Table:
        """The frequent rules with one more item on the left, if that item may pass its test without classes."""
        engine, values = self.engine, {**self.values, "size": size}
        (most,) = engine.row("judge/significant/most_extensions", rules=shorter, **values)
        found = []
        for batch in numbered_batches(engine.batches_for(most * _BYTES_PER_CANDIDATE)):
            with self.baskets.engine.dropping_tables() as kept:
                longer = engine.create("longer", "judge/significant/extensions", rules=shorter, **batch, **values)
                sides = engine.create("sides", "judge/significant/extended_sides", rules=longer)
                counts = count_listed(self.baskets, sides, self.items, self.known_pairs)
                kept.append(engine.create("promising", "judge/significant/promising", rules=longer, counts=counts))
            found += kept
        return engine.create("candidates", "db/union", tables=found)

    def _passing(self, candidates: Table, size: int) -> Table:
        engine, baskets = self.engine, self.baskets
        listed = engine.create("listed_tests", "judge/significant/tests", rules=candidates, size=size)
        itemsets = engine.create("tested", "judge/significant/tested_itemsets", tests=listed).numbered("itemset_id")
        numbered = relation("judge/significant/numbered_tests", tests=listed, itemsets=itemsets)
        by_size = count_by_size(baskets, self.classes, members_of(itemsets, self.items))
        tests = self._all_passing(with_log_p(engine, engine.copy("tests", with_counts(numbered, by_size))), "log_p")
        wholes = where(itemsets, f"itemset_id IN (SELECT itemset_id FROM {tests})")
        judged = with_customers(baskets, with_expected(tests, by_size), members_of(wholes, self.items))
        tests = self._all_passing(with_adjusted_p(judged, self.classes, baskets.has_customers), "adjusted_log_p")
        return engine.create("significant", "judge/significant/rules", tests=tests, itemsets=itemsets)

    def _all_passing(self, tests: str, log_p: str) -> Table:
        return self.engine.create("passing", "judge/significant/all_passing", tests=tests, log_p=log_p)


def keep_significant(rules: Rules, significant: list[Table]) -> Rules:
    """`significant` is what `grow` gave."""
    rules = rules._replace(unjudged=sum(table.rows for table in significant))
    if not rules.rows or not significant:
        return rules._replace(relation="", rows=0)
    values = {"rules": rules, "significant": significant, "levels": rules.itemsets.levels}
    table = rules.itemsets.frequent.engine.local.create("significant", "judge/significant/kept", **values)
    return rules.followed_by(table, "log_p", "expected_count", "adjusted_log_p")
