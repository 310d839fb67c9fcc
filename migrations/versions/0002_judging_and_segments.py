"""Details of rules, segments, pairs and recommendations, and a run's key and dates."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade(schema: str) -> None:
    def create(table: str, optional: dict[str, Any] | None = None, /, **types: Any) -> None:
        columns = [sa.Column(name, kind, nullable=False) for name, kind in {"run_id": sa.Integer, **types}.items()]
        op.create_table(table, *columns, *(sa.Column(*column) for column in (optional or {}).items()), schema=schema)

    def add(table: str, default: str | None = None, /, **types: Any) -> None:
        for name, kind in types.items():
            op.add_column(table, sa.Column(name, kind, server_default=default and sa.text(default)), schema=schema)

    add("stored_runs", key=sa.Text, since=sa.Date, until=sa.Date, first_time=sa.DateTime, last_time=sa.DateTime)
    add("stored_runs", holdout_basket_count=sa.BigInteger, basket_sizes=sa.Text)
    add("stored_runs", "false", is_targeted=sa.Boolean, is_cut_short=sa.Boolean)
    add("stored_itemsets", "0", segment_id=sa.Integer)
    # No copy in PostgreSQL is this old, and logical replication would refuse to update a table without a key.
    if not op.get_context().opts["for_postgres"]:
        op.execute(
            f"""UPDATE {schema}.stored_runs SET is_cut_short = true
            WHERE settings NOT LIKE '%"max_length": null%'"""
        )

    rule = {"antecedent_id": sa.Integer, "consequent_id": sa.Integer, "support_count": sa.BigInteger}
    statistics = dict.fromkeys(("p_value", "improvement"), sa.Double)
    create("stored_tested_rules", statistics, **rule)
    details = {
        **statistics,
        **dict.fromkeys(("customer_count", "top_customer_baskets", "holdout_count"), sa.BigInteger),
        **dict.fromkeys(("holdout_confidence", "holdout_lift"), sa.Double),
        "holds": sa.Boolean,
        **dict.fromkeys(("folds_found", "folds_held"), sa.Integer),
        **dict.fromkeys(("revenue", "opportunity"), sa.Double),
    }
    create("stored_detailed_rules", details, **rule)
    counts = dict.fromkeys(("basket_count", "item_count", "min_count", "itemset_count", "rule_count"), sa.BigInteger)
    create("stored_segments", segment_id=sa.Integer, segment=sa.Text, **counts)
    create("stored_borders", itemset_id=sa.Integer, superset_count=sa.BigInteger)
    create("stored_ancestors", item_key=sa.Text, ancestor_key=sa.Text)
    parts = (("_key", sa.Text), ("", sa.Text), ("_count", sa.BigInteger))
    pair = {f"item_{side}{part}": kind for side in "ab" for part, kind in parts}
    create("stored_exclusions", **pair, support_count=sa.BigInteger, p_value=sa.Double)
    create("stored_top_pairs", **pair, support_count=sa.BigInteger)
    create(
        "stored_recommendations",
        basket_id=sa.Text,
        rank=sa.Integer,
        item_key=sa.Text,
        item=sa.Text,
        rule_id=sa.BigInteger,
        confidence=sa.Double,
        lift=sa.Double,
    )
