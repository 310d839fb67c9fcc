"""A finished run in scratch tables: its counts, and the rows to store."""

import json
from functools import partial
from typing import NamedTuple

from basketql.common.results import SegmentCounts
from basketql.db.engine import Engine, Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.findings import find_findings
from basketql.judge.item_sizes import ItemSizes
from basketql.options.settings import Settings
from basketql.search.rules import ITEMSET_AND_SIDES, Rules
lazy from basketql.judge.companions import Companions

_STATISTICS = frozenset(["log_p", "improvement", "expected_count", "adjusted_log_p"])
_RULE_TABLES = {frozenset(): "stored_rules", _STATISTICS: "stored_tested_rules"}


class Extras(NamedTuple):
    """What a run has beside its itemsets and rules. Most are None without their option."""

    top_pairs: str
    exclusions: Table | None
    contrasts: Table | None
    companions: Companions | None


class FinishedRun:
    """Counts are those of the pooled baskets. `contents` has a SELECT for each stored table that gets rows."""

    def __init__(
        self,
        baskets: Baskets,
        rules: Rules,
        settings: Settings,
        sizes: ItemSizes,
        extras: Extras,
        hints: list[str],
    ) -> None:
        engine, itemsets = baskets.engine.local, rules.itemsets
        self._rules = rules
        self.find_findings = partial(find_findings, baskets=baskets, rules=rules, sizes=sizes, settings=settings)
        self.size_classes = json.dumps({"classes": sizes.described, "free_variance": sizes.classes.free_variance})
        self.hints = hints
        self.is_cut_short = itemsets.is_cut_short
        self.basket_sizes = json.dumps(baskets.sizes)
        self.min_count = settings.min_count_among(baskets.basket_count)
        self.exclusion_count = extras.exclusions.rows if extras.exclusions else None
        self.companion_counts = extras.companions.counts if extras.companions else None
        self.itemsets_by_size = {level.size: level.rows for level in itemsets.levels}
        self.rule_count = rules.rows
        self.segments: SegmentCounts | None = None
        self.holding_count = None
        if settings.holds_out:
            self.holding_count = engine.count(rules, "holds AND segment_id = 0") if rules.rows else 0
        tables: dict[str, object] = {**_itemsets_and_rules(rules, not settings.stores_all_itemsets)}
        if itemsets.frequent.segments or not settings.stores_all_itemsets:
            tables["stored_segments"] = self._count_what_is_stored(
                engine, tables.get("stored_itemsets"), extras.contrasts
            )
        ancestors = baskets.ancestors and relation(
            "mining/stored_ancestors", baskets=baskets, items=itemsets.frequent.items
        )
        tables |= {
            "stored_exclusions": extras.exclusions,
            "stored_contrasts": extras.contrasts,
            "stored_companions": extras.companions and extras.companions.rows,
            "stored_borders": itemsets.borders,
            "stored_ancestors": ancestors,
            "stored_top_pairs": extras.top_pairs,
            "stored_item_sizes": sizes.rows and f"(SELECT * EXCLUDE (code) FROM {sizes.rows})",
        }
        self.contents = {name: f"SELECT * FROM {rows}" for name, rows in tables.items() if rows}

    @property
    def itemset_count(self) -> int:
        return sum(self.itemsets_by_size.values())

    @property
    def frequent_item_count(self) -> int:
        return self.itemsets_by_size.get(1, 0)

    def _count_what_is_stored(self, engine: Engine, itemsets: object, contrasts: Table | None) -> str | None:
        """Gives the segments to store, if there are any."""
        segments, rules = self._rules.itemsets.frequent.segments, self._rules
        sizes = engine.create("segment_sizes", "mining/segment_sizes", itemsets=itemsets, is_segmented=bool(segments))
        self.itemsets_by_size = {size: n for _, size, n in sorted(engine.run(f"FROM {where(sizes, 'segment_id = 0')}"))}
        if not segments:
            return None
        table = engine.create(
            "stored_segments",
            "mining/stored_segments",
            segments=segments,
            sizes=sizes,
            rules=rules,
            contrasts=contrasts,
        )
        self.segments = SegmentCounts(*engine.row("mining/segment_totals", segments=table))
        self.rule_count -= self.segments.rule_count
        return str(table)


def _itemsets_and_rules(rules: Rules, is_targeted: bool) -> dict[str, str]:
    """A targeted run stores only the itemsets of its rules."""
    itemsets, frequent, tables = rules.itemsets, rules.itemsets.frequent, {}
    if rules.rows if is_targeted else itemsets.levels:
        used = f"itemset_id IN (FROM {rules.itemset_ids(*ITEMSET_AND_SIDES)})" if is_targeted else ""
        values = {"labels": itemsets.labels, "items": frequent.items, "is_segmented": bool(frequent.segments)}
        tables["stored_items"] = relation("mining/stored_items", **values)
        tables["stored_itemsets"] = where(relation("mining/stored_itemsets", **values), used)
        tables["stored_itemset_items"] = where(itemsets.members, used)
    if rules.rows:
        name = _RULE_TABLES.get(frozenset(rules.details), "stored_detailed_rules")
        tables[name] = relation("mining/stored_rules", rules=rules)
    return tables
