"""One run, from encoded baskets to labelled itemsets and rules in scratch tables."""

from dataclasses import dataclass

from basketql.engines.duckdb_engine import Engine, Table
from basketql.measures import LIFT_LOWER_BOUND, MEASURES, Counts
from basketql.mining.encode import Encoded, keep_frequent
from basketql.mining.level import Level
from basketql.mining.levels import Search
from basketql.mining.limits import Limits
from basketql.mining.plan import Plan, choose_plan
from basketql.mining.rules import Rules, make_rules
from basketql.progress import Progress, Step
from basketql.results import Rule
from basketql.settings import Settings
from basketql.templates import render
from basketql.wording import counted

_BEST_RULES = 5


@dataclass(frozen=True)
class Mined:
    min_count: int
    items: Table
    levels: list[Level]
    links: list[Table]
    itemsets: Table
    rules: Rules
    best_rules: list[Rule]
    hints: list[str]

    def contents(self) -> dict[str, str]:
        """For each stored table, the SELECT of this run's rows."""
        contents = {
            "stored_items": f"SELECT item_id, item_key, label AS item FROM {self.items}",
            "stored_itemsets": f"SELECT * FROM {self.itemsets}",
            "stored_itemset_items": render("describe/itemset_items", items=self.items, links=self.links),
        }
        if self.rules.parts:
            contents["stored_rules"] = render("describe/rules", rules=self.rules.parts)
        return contents


def mine_baskets(
    engine: Engine, encoded: Encoded, settings: Settings, progress: Progress, plan: Plan | None = None
) -> Mined:
    with engine.joins_as_written():
        frequent = keep_frequent(engine, encoded, settings.min_count_among(encoded.basket_count))
        limits = Limits(engine, encoded, frequent, settings)
        search = Search(engine, frequent, settings, plan or choose_plan(engine, frequent), limits)
        levels = list(search.levels(progress))

        progress(Step("Rules", "splitting itemsets"))
        links = _link(engine, levels)
        rules = make_rules(engine, levels, links, encoded.basket_count, settings, limits)
        itemsets = engine.create("itemsets", "describe/labels", items=frequent.items, links=links)
        progress(Step("Rules", counted(rules.count, "rule"), done=True))

        best_rules, hints = [], []
        if rules.count:
            best_rules = _best_rules(engine, rules, itemsets, frequent.items, links, encoded.basket_count)
        else:
            from basketql.mining.advice import Advice

            progress(Step("Advice", "trying lower thresholds"))
            hints = Advice(engine, encoded, frequent, levels, settings).hints()
    return Mined(frequent.min_count, frequent.items, levels, links, itemsets, rules, best_rules, hints)


def _link(engine: Engine, levels: list[Level]) -> list[Table]:
    links: list[Table] = []
    for shorter, level in zip(levels, levels[1:], strict=False):
        links.append(
            engine.create(
                f"links_{level.size}",
                "levels/links",
                itemsets=level.itemsets,
                shorter=shorter.itemsets,
                links=links[-1] if links else None,
            )
        )
    return links


def _best_rules(
    engine: Engine, rules: Rules, itemsets: Table, items: Table, links: list[Table], basket_count: int
) -> list[Rule]:
    counts = Counts(baskets=str(basket_count))
    rows = engine.rows(
        "describe/best_rules",
        rules=rules.parts,
        itemsets=itemsets,
        items=items,
        links=links,
        bound=LIFT_LOWER_BOUND.sql(counts),
        measures=[measure.sql(counts) for measure in MEASURES],
        most=_BEST_RULES,
    )
    return [Rule(*row) for row in rows]
