"""Runs, items, itemsets and rules. There are no keys or indexes: in DuckDB they would block later changes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade(schema: str) -> None:
    def create(table: str, /, **types: Any) -> sa.Table:
        columns = [sa.Column(name, kind, nullable=False) for name, kind in types.items()]
        return op.create_table(table, *columns, schema=schema)

    create(
        "stored_runs",
        run_id=sa.Integer,
        run_uuid=sa.Text,
        name=sa.Text,
        finished_at=sa.DateTime,
        source=sa.Text,
        basket_count=sa.BigInteger,
        item_count=sa.BigInteger,
        min_count=sa.BigInteger,
        min_confidence=sa.Double,
        itemset_count=sa.BigInteger,
        rule_count=sa.BigInteger,
        settings=sa.Text,
        line_counts=sa.Text,
    )
    op.bulk_insert(create("run_counter", last_run_id=sa.Integer), [{"last_run_id": 0}])
    create("stored_items", run_id=sa.Integer, item_id=sa.Integer, item_key=sa.Text, item=sa.Text)
    create(
        "stored_itemsets",
        run_id=sa.Integer,
        itemset_id=sa.Integer,
        items=sa.Text,
        size=sa.Integer,
        support_count=sa.BigInteger,
        fingerprint=sa.BigInteger,
    )
    create("stored_itemset_items", run_id=sa.Integer, itemset_id=sa.Integer, item_id=sa.Integer)
    create(
        "stored_rules",
        run_id=sa.Integer,
        antecedent_id=sa.Integer,
        consequent_id=sa.Integer,
        support_count=sa.BigInteger,
    )
