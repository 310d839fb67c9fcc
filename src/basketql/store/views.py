"""The views that people and BI tools read. They are dropped before an upgrade and made again after it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from basketql.common.measures import LIFT, MEASURES, SUPPORT, Counts
from basketql.db.quoting import literal
from basketql.store.keys import KEY_PADDING
from basketql.store.schema import DETAILS, RULE_ID_FACTOR, RULE_KEY
from basketql.store.tables import (
    stored_companions,
    stored_contrasts,
    stored_detailed_rules,
    stored_exclusions,
    stored_findings,
    stored_items,
    stored_itemset_items,
    stored_itemsets,
    stored_recommendations,
    stored_rules,
    stored_runs,
    stored_segments,
    stored_tested_rules,
)

Column = sa.ColumnElement[Any]
Query = sa.Select[*tuple[Any, ...]] | sa.CompoundSelect[*tuple[Any, ...]]
_RULE_TABLES = (stored_detailed_rules, stored_tested_rules, stored_rules)
_SEGMENT = "The value of --by, or (none)."
_RULE_ID = "The rule within its run: the antecedent's itemset_id times 100,000,000, plus the consequent's."

_ADJUSTED_LIFT = "support_count divided by expected_count: the lift that basket size does not explain."


@dataclass(frozen=True)
class View:
    """`table` has the view's name, columns and comments. `query` defines it."""

    table: sa.Table
    query: Query
    in_postgres: Query


metadata = sa.MetaData()
VIEWS: list[View] = []


def _view(name: str, comment: str, query: Query, in_postgres: Query | None = None, /, **comments: str) -> sa.Table:
    """A column that is passed on as it is keeps its comment."""
    first = query.selects[0] if isinstance(query, sa.CompoundSelect) else query
    columns = [
        sa.Column(key, column.type, comment=comments.get(key) or next(iter(column.base_columns)).comment)
        for key, column in first.selected_columns.items()
    ]
    VIEWS.append(
        View(sa.Table(name, metadata, *columns, comment=comment), query, query if in_postgres is None else in_postgres)
    )
    return VIEWS[-1].table


def _join(left: sa.FromClause, right: sa.FromClause, left_id: Column, right_id: Column) -> Column:
    return (left.c.run_id == right.c.run_id) & (left_id == right_id)


def _rule_id(rule: sa.FromClause) -> Column:
    return (sa.cast(rule.c.antecedent_id, sa.BigInteger) * RULE_ID_FACTOR + rule.c.consequent_id).label("rule_id")


def _adjusted_lift(rows: sa.FromClause) -> Column:
    formula = f"{rows.description}.support_count / nullif({rows.description}.expected_count, 0)"
    return sa.literal_column(formula, sa.Double).label("adjusted_lift")


def _segments() -> sa.Subquery:
    """The pooled baskets are segment 0, and have no name."""
    pooled = sa.select(
        stored_runs.c.run_id,
        sa.literal(0).label("segment_id"),
        sa.cast(sa.null(), sa.Text).label("segment"),
        stored_runs.c.basket_count,
    )
    return sa.union_all(
        pooled, sa.select(*stored_segments.c["run_id", "segment_id", "segment", "basket_count"])
    ).subquery("s")


def _all_rules(*more: sa.ColumnClause[Any]) -> sa.Subquery:
    def widened(table: sa.Table) -> sa.Select[*tuple[Any, ...]]:
        own = (table.c.get(c.name, sa.cast(sa.null(), c.type).label(c.name)) for c in stored_detailed_rules.c)
        return sa.select(*own, *more)

    return sa.union_all(*map(widened, _RULE_TABLES)).subquery("r")


def _itemset_rows() -> sa.Table:
    stored, segment = stored_itemsets, _segments()
    support = SUPPORT.sql(Counts(both="stored_itemsets.support_count", baskets="s.basket_count"))
    query = sa.select(
        stored.c.run_id,
        segment.c.segment,
        *stored.c["itemset_id", "items", "size", "support_count"],
        sa.literal_column(support, sa.Double).label("support"),
    ).join_from(stored, segment, _join(stored, segment, stored.c.segment_id, segment.c.segment_id))
    return _view(
        "stored_itemset_rows",
        "One row per frequent itemset, pooled or of a segment.",
        query,
        segment=_SEGMENT,
        support="Share of all baskets that hold all the items.",
    )


def _itemset_items() -> Query:
    member = stored_itemset_items
    return sa.select(*member.c["run_id", "itemset_id"], *stored_items.c["item_key", "item"]).join(
        stored_items, _join(member, stored_items, member.c.item_id, stored_items.c.item_id)
    )


def _joined_rules() -> sa.Subquery:
    """Rules with what their itemsets and their segment say of them."""
    rule, segment = _all_rules(), _segments()
    left, right = stored_itemsets.alias("x"), stored_itemsets.alias("y")
    sides = (
        column.label(f"{side}{suffix}")
        for name, suffix in (("items", ""), ("size", "_size"), ("support_count", "_count"))
        for side, column in (("antecedent", left.c[name]), ("consequent", right.c[name]))
    )
    key = sa.literal_column(RULE_KEY.format("x.fingerprint", "y.fingerprint"), sa.Text).label("rule_key")
    return (
        sa.select(rule, _rule_id(rule), key, *sides, *segment.c["segment", "basket_count"])
        .join_from(rule, left, _join(rule, left, rule.c.antecedent_id, left.c.itemset_id))
        .join(right, _join(rule, right, rule.c.consequent_id, right.c.itemset_id))
        .join(segment, _join(right, segment, right.c.segment_id, segment.c.segment_id))
        .subquery("joined")
    )


def _measured(rule: sa.Subquery) -> Query:
    doubles = Counts("support_count", "antecedent_count", "consequent_count", "basket_count").as_doubles()
    counted = sa.select(
        *rule.c["run_id", "segment", "rule_id", "rule_key", "antecedent", "consequent"],
        *rule.c["antecedent_size", "consequent_size", "support_count", "antecedent_count", "consequent_count"],
        *(rule.c.get(name, _adjusted_lift(rule)) for name in DETAILS),
        *(sa.literal_column(sql).label(letter) for letter, sql in doubles.items()),
    ).subquery("counted")
    return sa.select(
        *(column for name, column in counted.c.items() if name not in (*DETAILS, *doubles)),
        *(
            sa.literal_column(m.formula, sa.BigInteger if "BIGINT" in m.formula else sa.Double).label(m.name)
            for m in MEASURES
        ),
        *counted.c[tuple(DETAILS)],
    )


def _rule_rows() -> sa.Table:
    # PostgreSQL is slow at the joins, and cannot index their result, so it stores that.
    joined = _joined_rules()
    stored = _all_rules(*(sa.column(name) for name in joined.c.keys() if name not in stored_detailed_rules.c))  # noqa: SIM118
    return _view(
        "stored_rule_rows",
        "One row per rule, pooled or of a segment.",
        _measured(joined),
        _measured(stored),
        run_id=str(stored_runs.c.run_id.comment),
        segment=_SEGMENT,
        rule_id=_RULE_ID,
        rule_key="A hash of the two sides' item keys. The same rule has the same key in every run.",
        antecedent="The left side's labels in code point order, joined by a comma and a space.",
        consequent="The right side's labels in code point order, joined by a comma and a space.",
        antecedent_size="The number of items in the antecedent.",
        consequent_size="The number of items in the consequent.",
        support_count="Baskets that hold both sides.",
        antecedent_count="Baskets that hold the antecedent.",
        consequent_count="Baskets that hold the consequent.",
        **{measure.name: measure.meaning for measure in MEASURES},
        **{column.name: str(column.comment) for column in stored_detailed_rules.c if column.name in DETAILS},
        adjusted_lift=_ADJUSTED_LIFT,
    )


def _rule_items() -> sa.Table:
    def query(rule_id: Callable[[sa.FromClause], Column]) -> Query:
        """The union is of plain tables, so that PostgreSQL can look a rule up in it."""
        sides = sa.union_all(
            *(
                sa.select(
                    rule.c.run_id, rule_id(rule), sa.literal(side).label("side"), rule.c[f"{side}_id"].label("id")
                )
                for side in ("antecedent", "consequent")
                for rule in _RULE_TABLES
            )
        ).subquery("sides")
        member = _itemset_items().subquery("member")
        return sa.select(*sides.c["run_id", "rule_id", "side"], *member.c["item_key", "item"]).join(
            member, _join(sides, member, sides.c.id, member.c.itemset_id)
        )

    comment = "One row per item of a rule, pooled or of a segment."
    queries = query(_rule_id), query(lambda rule: sa.column("rule_id"))
    return _view("rule_items", comment, *queries, rule_id=_RULE_ID, side="antecedent or consequent.")


def _ordered_runs() -> sa.Subquery:
    """A run without a key is as late as the highest key that was stored before it."""
    run = stored_runs.c
    padded: Column = run.key
    for pattern, replacement in KEY_PADDING:
        padded = sa.func.regexp_replace(padded, *(sa.literal_column(literal(x)) for x in (pattern, replacement, "g")))
    # By code point, whatever the database's locale.
    key = padded.collate("C")
    so_far = sa.func.max(key).over(partition_by=run.name, order_by=run.run_id.asc())
    return sa.select(*run["run_id", "name"], sa.func.coalesce(key, so_far, "").label("place")).subquery("ordered")


def _public(rows: sa.Table, noun: str, comment: str, of_segments: bool) -> sa.Table:
    query = sa.select(*(column for column in rows.c if of_segments or column.name != "segment")).where(
        rows.c.segment.is_not(None) if of_segments else rows.c.segment.is_(None)
    )
    return _with_latest(f"segment_{noun}" if of_segments else noun, comment, rows, query)


def _with_latest(name: str, comment: str, rows: sa.Table, query: sa.Select[*tuple[Any, ...]]) -> sa.Table:
    """A view and its latest_ form. They name only stored_ relations, which no reader's temporary table hides."""
    view = _view(name, comment, query)
    ordered = _ordered_runs()
    age = sa.func.row_number().over(
        partition_by=ordered.c.name, order_by=[ordered.c.place.desc(), ordered.c.run_id.desc()]
    )
    newest = sa.select(ordered.c.name, ordered.c.run_id, age.label("age")).subquery("newest")
    latest = query.with_only_columns(newest.c.name, *query.selected_columns).join_from(
        rows, newest, (newest.c.run_id == rows.c.run_id) & (newest.c.age == 1)
    )
    _view(f"latest_{name}", f"The {name} of the newest run of each name.", latest)
    return view


def _exclusions() -> sa.Table:
    pair = stored_exclusions
    counts = Counts("support_count", "item_a_count", "item_b_count", "basket_count")
    # Release 0.1.0 stored none, and did not allow for basket size.
    expected = "coalesce(expected_count, {a} * {c} / {n})".format(**counts.as_doubles())
    query = sa.select(
        *pair.c["run_id", "item_a", "item_b", "support_count"],
        sa.literal_column(expected, sa.Double).label("expected_count"),
        sa.literal_column(LIFT.sql(counts), sa.Double).label("lift"),
        *pair.c["p_value", "item_a_key", "item_b_key", "item_a_count", "item_b_count"],
        _adjusted_lift(pair),
        *pair.c["adjusted_p_value", "shared_category"],
    ).join(stored_runs, stored_runs.c.run_id == pair.c.run_id)
    return _view(
        "exclusions",
        str(pair.comment),
        query,
        expected_count=str(pair.c.expected_count.comment),
        lift="support_count divided by the count that independent items would have, whatever the baskets' sizes.",
        adjusted_lift=_ADJUSTED_LIFT,
    )


def _finding_rows() -> sa.Table:
    stored, segment = stored_findings, _segments()
    columns = (column for column in stored.c if column.name not in ("run_id", "segment_id"))
    query = sa.select(stored.c.run_id, segment.c.segment, *columns).join_from(
        stored, segment, _join(stored, segment, stored.c.segment_id, segment.c.segment_id)
    )
    return _view("stored_finding_rows", str(stored.comment), query, segment=_SEGMENT)


def _rule_history() -> sa.Table:
    rule = rule_rows.c
    query = (
        sa.select(
            rule.rule_key,
            *stored_runs.c["name", "run_id", "key", "finished_at", "since", "until", "basket_count"],
            *rule["rule_id", "antecedent", "consequent", "support_count", "support", "confidence", "lift"],
        )
        .join_from(rule_rows, stored_runs, stored_runs.c.run_id == rule.run_id)
        .where(rule.segment.is_(None))
    )
    return _view("rule_history", "One row per rule and run that has it. Filter on rule_key to follow a rule.", query)


runs = _view("runs", "One row per finished run.", sa.select(stored_runs))
itemset_rows = _itemset_rows()
rule_rows = _rule_rows()
itemsets = _public(itemset_rows, "itemsets", "One row per frequent itemset.", of_segments=False)
itemset_items = _view("itemset_items", "One row per item of an itemset, pooled or of a segment.", _itemset_items())
rules = _public(rule_rows, "rules", "One row per rule: baskets with the antecedent tend to hold the consequent.", False)
rule_items = _rule_items()
rule_history = _rule_history()
segments = _view(
    "segments", str(stored_segments.comment), sa.select(*(c for c in stored_segments.c if c.name != "segment_id"))
)
segment_itemsets = _public(
    itemset_rows, "itemsets", "One row per segment and frequent itemset of it.", of_segments=True
)
segment_rules = _public(rule_rows, "rules", "One row per segment and rule of it.", of_segments=True)
exclusions = _exclusions()
finding_rows = _finding_rows()
findings = _public(finding_rows, "findings", "One row per family of items that stands out.", of_segments=False)
segment_findings = _public(finding_rows, "findings", "One row per segment and finding of it.", of_segments=True)
companions = _with_latest("companions", str(stored_companions.comment), stored_companions, sa.select(stored_companions))
contrasts = _with_latest("contrasts", str(stored_contrasts.comment), stored_contrasts, sa.select(stored_contrasts))
recommendations = _view("recommendations", str(stored_recommendations.comment), sa.select(stored_recommendations))
