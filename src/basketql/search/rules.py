"""Splits itemsets into rules, by moving one item after another to one side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count.level import Level
from basketql.db.duckdb_engine import Engine, Table
from basketql.db.quoting import literal
from basketql.db.templates import render
from basketql.options.settings import Settings
from basketql.search.describe import Description
from basketql.search.limits import Limits


class Rules(NamedTuple):
    """In a template it stands for its rows. Each has the ids and counts of a rule, and the columns in `details`."""

    relation: str
    rows: int
    details: tuple[str, ...] = ()
    # The same rules with fewer details, where that is quicker to read.
    without_joins: str = ""

    def followed_by(self, table: Table, *details: str) -> "Rules":
        return Rules(str(table), table.rows, self.details + details)

    def joined_with(self, select: str, *details: str) -> "Rules":
        """The same rules with more columns, which are looked up each time they are read."""
        return Rules(f"(\n{select}\n)", self.rows, self.details + details, self.without_joins or self.relation)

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


def make_rules(
    engine: Engine,
    levels: Sequence[Level],
    description: Description,
    basket_count: int | None,
    settings: Settings,
    wanted: Filter,
    limits: Limits | None,
) -> Rules:
    """With `limits`, rules are counted before they are made. Segments have no one `basket_count`."""
    links = description.links
    splittable = [level for level in levels if settings.antecedent_sizes(level.size)]
    if not splittable:
        return Rules("", 0)
    longest = splittable[-1].size
    is_confident, has_lift = thresholds(settings, Counts(baskets=str(basket_count or "basket_count")))
    if _grows_antecedent(splittable, settings):
        grown, rest, most_grown, most_rest = (
            "antecedent",
            "consequent",
            settings.max_antecedent,
            settings.max_consequent,
        )
        can_grow, is_kept = "", [is_confident, has_lift]
    else:
        # Confidence only falls as the consequent grows. Lift can rise, so it never prunes.
        grown, rest, most_grown, most_rest = (
            "consequent",
            "antecedent",
            settings.max_consequent,
            settings.max_antecedent,
        )
        can_grow, is_kept = is_confident, [has_lift]
        if wanted.consequent_items:
            can_grow += f" AND item_id IN {wanted.consequent_items}"

    parts: list[str] = []
    count = 0
    splits = None
    for side_size in range(1, min(longest - 1, most_grown or longest) + 1):
        has_size = f"size <= {side_size + most_rest}" if most_rest and side_size + most_rest < longest else ""
        condition = " AND ".join(filter(None, [has_size, *is_kept, *wanted.conditions]))
        values = {
            "splits": splits,
            "links": dict(enumerate(links[: longest - side_size], start=2)),
            "link_count": sum(table.rows for table in links[: longest - side_size]),
            "sides": levels[side_size - 1].itemsets,
            "grown": grown,
            "rest": rest,
            "can_grow": can_grow,
            "segment_items": None if basket_count else description.items,
        }
        unmade = f"(\n{render('search/splits', **values)}\n)"
        if limits:
            (kept,) = engine.row("db/count", relation=unmade, condition=condition, most=settings.max_rules - count + 1)
            limits.check_rules(levels, count + kept)
        if splits is None:
            # The first splits are the links that pass a filter, which is quicker to repeat than to copy.
            splits = Table(unmade, engine.row("db/count", relation=unmade)[0])
        else:
            splits = engine.create(f"rules_{side_size}", "search/splits", **values)
        if not splits.rows:
            break
        parts.append(f"(SELECT * FROM {splits} WHERE {condition})" if condition else str(splits))
        count += engine.row("db/count", relation=splits, condition=condition)[0] if condition else splits.rows
    pooled = f", 0 AS segment_id, {basket_count}::BIGINT AS basket_count" if basket_count else ""
    return Rules(f"({' UNION ALL '.join(f'SELECT *{pooled} FROM {part}' for part in parts)})", count)


def _grows_antecedent(levels: Sequence[Level], settings: Settings) -> bool:
    """With short antecedents, growing consequents would pass through a great many rules that are too long."""

    def splits(most_grown: int | None) -> int:
        return sum(
            level.rows * math.comb(level.size, grown)
            for level in levels
            for grown in range(1, min(level.size - 1, most_grown or level.size) + 1)
        )

    return 2 * splits(settings.max_antecedent) < splits(settings.max_consequent)
