"""A finished run in scratch tables: its counts, its best rules, and the rows to store."""

from itertools import count

from basketql.common.measures import CONFIDENCE, LIFT, LIFT_LOWER_BOUND, SUPPORT, Counts
from basketql.common.results import Rule, SegmentCounts
from basketql.db.duckdb_engine import Engine, Table
from basketql.db.templates import render
from basketql.encode.baskets import Encoded
from basketql.options.settings import Settings
from basketql.search.found import Found

_BEST_RULES = 5
_RULE_TABLES = {frozenset(): "stored_rules", frozenset(["log_p", "improvement"]): "stored_tested_rules"}


class Mined:
    """Counts are those of the pooled baskets. `contents` has a SELECT for each stored table that gets rows."""

    def __init__(
        self,
        engine: Engine,
        encoded: Encoded,
        found: Found,
        settings: Settings,
        exclusions: Table | None,
        hints: list[str],
        basket_sizes: str,
    ) -> None:
        self.found = found
        self.hints = hints
        self.basket_sizes = basket_sizes
        self.min_count = settings.min_count_among(encoded.basket_count)
        self.exclusion_count = exclusions.rows if exclusions else None
        self.itemsets_by_size = {level.size: level.rows for level in found.levels}
        self.rule_count = found.rules.rows
        self.segments: SegmentCounts | None = None
        self.contents = self._itemsets_and_rules(engine, settings.is_targeted)
        if found.frequent.segments or settings.is_targeted:
            self._count_what_is_stored(engine)
        if exclusions:
            self.contents["stored_exclusions"] = f"SELECT * FROM {exclusions}"
        if found.borders:
            self.contents["stored_borders"] = f"SELECT * FROM {found.borders}"
        if encoded.ancestors:
            values = {"ancestors": encoded.ancestors, "catalog": encoded.catalog, "items": found.frequent.items}
            self.contents["stored_ancestors"] = render("mining/stored_ancestors", **values)
        self.holding_count = None
        if settings.holds_out:
            holds = "holds AND segment_id = 0"
            self.holding_count = (
                engine.row("db/count", relation=found.rules, condition=holds)[0] if self.rule_count else 0
            )

    @property
    def itemset_count(self) -> int:
        return sum(self.itemsets_by_size.values())

    @property
    def frequent_item_count(self) -> int:
        return self.itemsets_by_size.get(1, 0)

    def _itemsets_and_rules(self, engine: Engine, is_targeted: bool) -> dict[str, str]:
        found, contents = self.found, {}
        described = {**vars(found.description), "is_segmented": bool(found.frequent.segments)}
        if found.rules.rows if is_targeted else found.levels:
            contents["stored_items"] = f"SELECT item_id, item_key, label AS item FROM {found.frequent.items}"
            contents["stored_itemsets"] = render("mining/stored_itemsets", **described)
            contents["stored_itemset_items"] = render("search/itemset_items", **described)
        if found.rules.rows:
            table = _RULE_TABLES.get(frozenset(found.rules.details), "stored_detailed_rules")
            contents[table] = render("mining/stored_rules", rules=found.rules)
        if found.rules.rows and is_targeted:
            sides = ["itemset_id", "antecedent_id", "consequent_id"]
            used = engine.create("used", "judge/sides", rules=found.rules, columns=sides)
            for table in ("stored_itemsets", "stored_itemset_items"):
                contents[table] = f"SELECT * FROM (\n{contents[table]}\n) SEMI JOIN {used} USING (itemset_id)"
        return contents

    def _count_what_is_stored(self, engine: Engine) -> None:
        segments, rules = self.found.frequent.segments, self.found.rules
        itemsets = self.contents.get("stored_itemsets", "SELECT 0 AS size WHERE false")
        has_segments = segments and "stored_itemsets" in self.contents
        itemsets = f"(SELECT size, {'' if has_segments else '0 AS '}segment_id FROM (\n{itemsets}\n))"
        sizes = engine.create("segment_sizes", "mining/segment_sizes", itemsets=itemsets)
        pooled = engine.run(f"SELECT size, itemsets FROM {sizes} WHERE segment_id = 0 ORDER BY size")
        self.itemsets_by_size = {row[0]: row[1] for row in pooled}
        if segments:
            of_rules = str(rules) if rules.rows else "(SELECT 0 AS segment_id WHERE false)"
            table = engine.create(
                "segment_results", "mining/stored_segments", segments=segments, sizes=sizes, rules=of_rules
            )
            self.contents["stored_segments"] = f"SELECT * FROM {table} WHERE segment_id > 0"
            sums = f"SELECT count(*), sum(itemset_count), sum(rule_count) FROM {table} WHERE segment_id > 0"
            self.segments = SegmentCounts(*engine.run(sums)[0])
            self.rule_count -= self.segments.rule_count

    def best_rules(self, engine: Engine) -> list[Rule]:
        if not self.rule_count:
            return []
        values = {
            "rules": f"(SELECT * FROM {self.found.rules.without_joins or self.found.rules} WHERE segment_id = 0)",
            "bound": LIFT_LOWER_BOUND.sql(Counts()),
            "measures": [measure.sql(Counts()) for measure in (SUPPORT, CONFIDENCE, LIFT)],
        }
        # Looking at the top rules is far quicker than grouping them all, and only rarely are they of too few itemsets.
        for most in (100**power for power in count(1)):
            best = engine.rows("mining/best_rules", most=most, **values)[:_BEST_RULES]
            if len(best) == _BEST_RULES or most >= self.rule_count:
                break
        sides = [side for _, *row in best for side in row[:2]]
        labels = {row[0]: row[1] for row in engine.rows("mining/sides", ids=sides, **vars(self.found.description))}
        return [Rule(labels[left], labels[right], *measures) for _, left, right, *measures in best]
