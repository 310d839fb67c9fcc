"""One run, from encoded baskets to labelled itemsets and rules in scratch tables."""

from itertools import count
from typing import NamedTuple

from basketql.engines.duckdb_engine import Engine
from basketql.engines.sideline import Sideline
from basketql.measures import LIFT_LOWER_BOUND, MEASURES, Counts
from basketql.mining.describe import Description
from basketql.mining.encode import Encoded, Frequent, keep_frequent
from basketql.mining.level import Level
from basketql.mining.levels import Search
from basketql.mining.limits import Limits
from basketql.mining.plan import choose_plan
from basketql.mining.rules import Rules, make_rules
from basketql.progress import Progress, Step
from basketql.results import Rule
from basketql.settings import Settings
from basketql.templates import render
from basketql.wording import counted

_BEST_RULES = 5
# Larger levels keep every core busy, and their links should not take memory until the run is known to fit.
_ITEMSETS_DESCRIBED_EARLY = 1_000_000


class Mined(NamedTuple):
    basket_count: int
    frequent: Frequent
    levels: list[Level]
    description: Description
    rules: Rules
    hints: list[str]

    @property
    def itemset_count(self) -> int:
        return sum(level.rows for level in self.levels)

    def contents(self) -> dict[str, str]:
        """For each stored table that gets rows, their SELECT."""
        described = vars(self.description)
        contents = {}
        if self.levels:
            contents["stored_items"] = f"SELECT item_id, item_key, label AS item FROM {self.frequent.items}"
            contents["stored_itemsets"] = render("describe/itemsets", **described)
            contents["stored_itemset_items"] = render("describe/itemset_items", **described)
        if self.rules.rows:
            contents["stored_rules"] = render("describe/rules", rules=self.rules.parts)
        return contents

    def best_rules(self, engine: Engine) -> list[Rule]:
        if not self.rules.rows:
            return []
        counts = Counts(baskets=str(self.basket_count))
        values = {"bound": LIFT_LOWER_BOUND.sql(counts), "measures": [measure.sql(counts) for measure in MEASURES]}
        # Looking at the top rules is far quicker than grouping them all, and only rarely are they of too few itemsets.
        for most in (100**power for power in count(1)):
            best = engine.rows("describe/best_rules", rules=self.rules.parts, most=most, **values)[:_BEST_RULES]
            if len(best) == _BEST_RULES or most >= self.rules.rows:
                break
        sides = [side for _, *row in best for side in row[:2]]
        labels = {row[0]: row[1] for row in engine.rows("describe/sides", ids=sides, **vars(self.description))}
        return [Rule(labels[left], labels[right], *measures) for _, left, right, *measures in best]


def mine_baskets(engine: Engine, encoded: Encoded, settings: Settings, progress: Progress) -> Mined:
    engine.join_as_written()
    frequent = keep_frequent(engine, encoded, settings.min_count_among(encoded.basket_count))
    limits = Limits(engine, encoded, frequent, settings)
    plan = choose_plan(engine, frequent)
    description = Description(frequent.items)

    search = Search(engine, frequent, settings, plan, limits)
    levels, postponed = search.levels, []
    with Sideline(engine) as sideline:
        for level in search.run(progress):
            if level.first_id + level.rows <= _ITEMSETS_DESCRIBED_EARLY:
                sideline.start(description.add, level)
            else:
                postponed.append(level)
        progress(Step("Rules", "splitting itemsets"))
        must_count = limits.rules_may_pass(levels)
    for level in postponed:
        description.add(engine, level)
    rules = make_rules(
        engine, levels, description.links, encoded.basket_count, settings, limits if must_count else None
    )
    progress(Step("Rules", counted(rules.rows, "rule"), done=True))

    hints = []
    if not rules.rows:
        from basketql.mining.advice import Advice

        progress(Step("Advice", "trying lower thresholds"))
        hints = Advice(engine, encoded, frequent, description.links, settings).hints()
    return Mined(encoded.basket_count, frequent, levels, description, rules, hints)
