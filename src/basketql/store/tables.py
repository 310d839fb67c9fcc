"""The stored tables as of the newest migration. They hold ids and counts; the views add labels and measures."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _run_id() -> sa.Column[int]:
    return sa.Column("run_id", sa.Integer, nullable=False, comment="The run. A store never reuses a number.")


def _column(name: str, kind: type[sa.types.TypeEngine], comment: str) -> sa.Column[object]:  # type: ignore[type-arg]
    return sa.Column(name, kind, nullable=False, comment=comment)


stored_runs = sa.Table(
    "stored_runs",
    metadata,
    _run_id(),
    _column("run_uuid", sa.Text, "Identifies the run across stores."),
    _column("name", sa.Text, "The job's name. The latest_ views show the newest run of each name."),
    _column("finished_at", sa.DateTime, "When the run was saved, in UTC."),
    _column("source", sa.Text, "Where the lines came from."),
    _column("basket_count", sa.BigInteger, "The number of baskets, N."),
    _column("item_count", sa.BigInteger, "Distinct items in the baskets, frequent or not."),
    _column("min_count", sa.BigInteger, "The fewest baskets that a stored itemset is in."),
    _column("min_confidence", sa.Double, "The lowest confidence that a stored rule may have."),
    _column("itemset_count", sa.BigInteger, "The number of frequent itemsets."),
    _column("rule_count", sa.BigInteger, "The number of rules."),
    _column("settings", sa.Text, "The run's options, as JSON."),
    _column("line_counts", sa.Text, "How many lines were read, used, repeated and left out, as JSON."),
    comment="One row per finished run.",
)

run_counter = sa.Table(
    "run_counter",
    metadata,
    _column("last_run_id", sa.Integer, "The highest run_id that has been given out."),
    comment="One row. Keeps a deleted run's number from being used again.",
)

stored_items = sa.Table(
    "stored_items",
    metadata,
    _run_id(),
    _column("item_id", sa.Integer, "The item within its run."),
    _column("item_key", sa.Text, "The item's value in the source, as text. This is its identity."),
    _column("item", sa.Text, "The item's label."),
    comment="One row per frequent item.",
)

stored_itemsets = sa.Table(
    "stored_itemsets",
    metadata,
    _run_id(),
    _column("itemset_id", sa.Integer, "The itemset within its run."),
    _column("items", sa.Text, "The labels in code point order, joined by a comma and a space."),
    _column("size", sa.Integer, "The number of items."),
    _column("support_count", sa.BigInteger, "Baskets that hold all the items."),
    _column("fingerprint", sa.BigInteger, "A hash of the items' keys, the same in every run."),
    comment="One row per frequent itemset.",
)

stored_itemset_items = sa.Table(
    "stored_itemset_items",
    metadata,
    _run_id(),
    _column("itemset_id", sa.Integer, "The itemset within its run."),
    _column("item_id", sa.Integer, "One of its items, in stored_items."),
    comment="One row per item of an itemset.",
)

stored_rules = sa.Table(
    "stored_rules",
    metadata,
    _run_id(),
    _column("antecedent_id", sa.Integer, "The itemset_id of the antecedent."),
    _column("consequent_id", sa.Integer, "The itemset_id of the consequent."),
    _column("support_count", sa.BigInteger, "Baskets that hold both sides."),
    comment="One row per rule.",
)
