"""The views that people and BI tools read. They are dropped before an upgrade and made again after it."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from basketql.measures import MEASURES, SUPPORT, Counts, Measure
from basketql.store.tables import stored_items, stored_itemset_items, stored_itemsets, stored_rules, stored_runs

Column = sa.ColumnElement[Any]
Query = sa.Select[*tuple[Any, ...]] | sa.CompoundSelect[*tuple[Any, ...]]
# A rule's id is made of its sides' ids, so it takes no room and is the same whenever the run is repeated.
RULE_ID_FACTOR = 100_000_000
_RULE_ID = "The rule within its run: the antecedent's itemset_id times 100,000,000, plus the consequent's."


@dataclass(frozen=True)
class View:
    """`table` has the view's name, columns and comments. `query` defines it."""

    table: sa.Table
    query: Query


metadata = sa.MetaData()
VIEWS: list[View] = []


def _view(name: str, comment: str, query: Query, **comments: str) -> sa.Table:
    """A column that is passed on as it is keeps its comment."""
    first = query.selects[0] if isinstance(query, sa.CompoundSelect) else query
    columns = [
        sa.Column(key, column.type, comment=comments.get(key) or next(iter(column.base_columns)).comment)
        for key, column in first.selected_columns.items()
    ]
    VIEWS.append(View(sa.Table(name, metadata, *columns, comment=comment), query))
    return VIEWS[-1].table


def _inlined(view: sa.Table) -> sa.Subquery:
    """A view names only stored_ tables. A reader's temporary table called `rules` would hide our view of that name."""
    return next(known.query for known in VIEWS if known.table is view).subquery(view.name)


def _comments(view: sa.Table) -> dict[str, str]:
    return {column.name: str(column.comment) for column in view.columns}


def _join(left: sa.FromClause, right: sa.FromClause, left_id: Column, right_id: Column) -> Column:
    return (left.c.run_id == right.c.run_id) & (left_id == right_id)


def _measure(measure: Measure, counts: Counts) -> Column:
    return sa.literal_column(measure.sql(counts), sa.Double).label(measure.name)


def _rule_id() -> Column:
    rule = stored_rules.c
    return (sa.cast(rule.antecedent_id, sa.BigInteger) * RULE_ID_FACTOR + rule.consequent_id).label("rule_id")


def _itemsets() -> sa.Table:
    stored = stored_itemsets
    support = _measure(SUPPORT, Counts(both="stored_itemsets.support_count", baskets="stored_runs.basket_count"))
    query = sa.select(*stored.c["run_id", "itemset_id", "items", "size", "support_count"], support).join(
        stored_runs, stored_runs.c.run_id == stored.c.run_id
    )
    return _view(
        "itemsets", "One row per frequent itemset.", query, support="Share of all baskets that hold all the items."
    )


def _itemset_items() -> sa.Table:
    member = stored_itemset_items
    query = sa.select(*member.c["run_id", "itemset_id"], *stored_items.c["item_key", "item"]).join(
        stored_items, _join(member, stored_items, member.c.item_id, stored_items.c.item_id)
    )
    return _view("itemset_items", "One row per item of an itemset.", query)


def _rules() -> sa.Table:
    rule, left, right = stored_rules, stored_itemsets.alias("a"), stored_itemsets.alias("c")
    counts = Counts("stored_rules.support_count", "a.support_count", "c.support_count", "stored_runs.basket_count")
    # One conversion to text, and a bit that is always set in place of padding: a top-20 query makes every rule's key.
    key = "to_hex((CAST(a.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | c.fingerprint)"
    query = (
        sa.select(
            rule.c.run_id,
            _rule_id(),
            sa.literal_column(key, sa.Text).label("rule_key"),
            left.c["items"].label("antecedent"),
            right.c["items"].label("consequent"),
            left.c.size.label("antecedent_size"),
            right.c.size.label("consequent_size"),
            rule.c.support_count,
            left.c.support_count.label("antecedent_count"),
            right.c.support_count.label("consequent_count"),
            *(_measure(measure, counts) for measure in MEASURES),
        )
        .select_from(rule)
        .join(left, _join(rule, left, rule.c.antecedent_id, left.c.itemset_id))
        .join(right, _join(rule, right, rule.c.consequent_id, right.c.itemset_id))
        .join(stored_runs, stored_runs.c.run_id == rule.c.run_id)
    )
    return _view(
        "rules",
        "One row per rule: baskets with the antecedent tend to hold the consequent.",
        query,
        rule_id=_RULE_ID,
        rule_key="A hash of the two sides' item keys. The same rule has the same key in every run.",
        antecedent="The left side's labels in code point order, joined by a comma and a space.",
        consequent="The right side's labels in code point order, joined by a comma and a space.",
        antecedent_size="The number of items in the antecedent.",
        consequent_size="The number of items in the consequent.",
        antecedent_count="Baskets that hold the antecedent.",
        consequent_count="Baskets that hold the consequent.",
        **{measure.name: measure.meaning for measure in MEASURES},
    )


def _rule_items() -> sa.Table:
    rule, member = stored_rules, _inlined(itemset_items)
    sides = [
        sa.select(rule.c.run_id, _rule_id(), sa.literal(side).label("side"), *member.c["item_key", "item"]).join(
            member, _join(rule, member, rule.c[f"{side}_id"], member.c.itemset_id)
        )
        for side in ("antecedent", "consequent")
    ]
    return _view(
        "rule_items",
        "One row per item of a rule.",
        sa.union_all(*sides),
        rule_id=_RULE_ID,
        side="antecedent or consequent.",
    )


def _latest(view: sa.Table) -> sa.Table:
    newest = (
        sa.select(stored_runs.c.name, sa.func.max(stored_runs.c.run_id).label("run_id"))
        .group_by(stored_runs.c.name)
        .subquery("newest")
    )
    rows = _inlined(view)
    query = sa.select(newest.c.name, rows).select_from(rows).join(newest, newest.c.run_id == rows.c.run_id)
    return _view(f"latest_{view.name}", f"The {view.name} of the newest run of each name.", query, **_comments(view))


runs = _view("runs", "One row per finished run.", sa.select(stored_runs))
itemsets = _itemsets()
itemset_items = _itemset_items()
rules = _rules()
rule_items = _rule_items()
latest_itemsets = _latest(itemsets)
latest_rules = _latest(rules)
