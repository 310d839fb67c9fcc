"""Splits itemsets into rules, by moving one item after another to one side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count import Level
from basketql.db.engine import Table, where
from basketql.db.quoting import literal
from basketql.db.templates import relation
from basketql.options.settings import Settings
from basketql.search.itemsets import Itemsets

# The columns that name a rule's itemsets.
ITEMSET_AND_SIDES = ("itemset_id", "antecedent_id", "consequent_id")


class Rules(NamedTuple):
    """In a template it stands for its rows. Each has the ids and counts of a rule, and the columns in `details`."""

    itemsets: Itemsets
    relation: str
    rows: int
    # How many the search found, before any filter. With --significant, those are the significant ones.
    unjudged: int
    details: tuple[str, ...] = ()
    # The same rules with fewer details, where that is quicker to read.
    without_joins: str = ""

    def followed_by(self, table: Table, *details: str) -> Rules:
        return Rules(self.itemsets, str(table), table.rows, self.unjudged, self.details + details)

    def joined_with(self, joined: str, *details: str) -> Rules:
        """The same rules with more columns, which are looked up each time they are read."""
        return self._replace(relation=joined, details=self.details + details, without_joins=self.quickest)

    @property
    def quickest(self) -> str:
        return self.without_joins or self.relation

    def itemset_ids(self, *columns: str) -> Table:
        return self.itemsets.frequent.engine.local.create("ids", "search/sides", rules=self.quickest, columns=columns)

    @property
    def is_reversed(self) -> str:
        """SQL for a rule from one item to several. Allowing for basket size is exact for a side of one item."""
        items = self.itemsets.frequent.items.rows
        return f"antecedent_id < {items} AND consequent_id >= {items}"

    def __str__(self) -> str:
        return self.relation


class Filter(NamedTuple):
    """Conditions that a rule must meet, and a SELECT of the only items that a consequent may have."""

    conditions: Sequence[str] = ()
    consequent_items: str = ""


def thresholds(settings: Settings, counts: Counts) -> tuple[str, str]:
    """SQL that holds for a rule with enough confidence, and SQL that holds for one with enough lift."""
    return (
        f"{CONFIDENCE.sql(counts)} >= {literal(settings.confidence)}",
        f"{LIFT.sql(counts)} >= {literal(settings.min_lift)}" if settings.min_lift else "",
    )


def make_rules(itemsets: Itemsets, basket_count: int, settings: Settings, wanted: Filter) -> Rules:
    engine, links, levels = itemsets.frequent.engine.local, itemsets.links, itemsets.levels
    splittable = [level for level in levels if settings.antecedent_sizes(level.size)]
    if not splittable:
        return Rules(itemsets, "", 0, 0)
    longest, is_segmented = splittable[-1].size, bool(itemsets.frequent.segments)
    is_confident, has_lift = thresholds(settings, Counts() if is_segmented else Counts(baskets=str(basket_count)))
    most = {"antecedent": settings.max_antecedent, "consequent": settings.max_consequent}
    if _grows_antecedent(splittable, settings):
        grown, rest, can_grow, is_kept = "antecedent", "consequent", "", [is_confident, has_lift]
    else:
        # Confidence only falls as the consequent grows. Lift can rise, so it prunes only by the cap below.
        grown, rest, can_grow, is_kept = "consequent", "antecedent", is_confident, [has_lift]
        can_grow += f" AND item_id IN {wanted.consequent_items}" * bool(wanted.consequent_items)
    if (most_count := settings.most_count_among(basket_count)) < basket_count:
        can_grow = " AND ".join(filter(None, [can_grow, f"{rest}_count <= {most_count}"]))
    is_kept.append(f"antecedent_id IN {itemsets.generators}" * bool(itemsets.generators))
    parts, count, splits = [], 0, None
    for side_size in range(1, min(longest - 1, most[grown] or longest) + 1):
        most_items = side_size + (most[rest] or longest)
        has_size = f"size <= {most_items}" if most_items < longest else ""
        condition = " AND ".join(filter(None, [has_size, *is_kept, *wanted.conditions]))
        unmade = relation(
            "search/splits",
            splits=splits,
            links=dict(enumerate(links[: longest - side_size], start=2)),
            link_count=sum(table.rows for table in links[: longest - side_size]),
            sides=levels[side_size - 1].itemsets,
            grown=grown,
            rest=rest,
            can_grow=can_grow,
            segment_items=itemsets.frequent.items if is_segmented else None,
        )
        if limits := itemsets.rule_limits:
            limits.check_rules(levels, count + engine.count(unmade, condition, limits.settings.max_rules - count + 1))
        # The first splits are the links that pass a filter, which is quicker to repeat than to copy.
        splits = Table(unmade, engine.count(unmade)) if splits is None else engine.copy(f"rules_{side_size}", unmade)
        if not splits.rows:
            break
        parts.append(where(splits, condition))
        count += engine.count(splits, condition) if condition else splits.rows
    rules = relation("search/rules", parts=parts, basket_count=None if is_segmented else basket_count)
    return Rules(itemsets, rules, count, count)


def _grows_antecedent(levels: Sequence[Level], settings: Settings) -> bool:
    """With short antecedents, growing consequents would pass through a great many rules that are too long."""

    def splits(most_grown: int | None) -> int:
        return sum(
            level.rows * math.comb(level.size, grown)
            for level in levels
            for grown in range(1, min(level.size - 1, most_grown or level.size) + 1)
        )

    return 2 * splits(settings.max_antecedent) < splits(settings.max_consequent)
