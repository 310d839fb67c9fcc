"""Expected counts that allow for basket size, each item's baskets by size, and findings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade(schema: str) -> None:
    adjusted = dict.fromkeys(("expected_count", "adjusted_p_value"), sa.Double)
    added: dict[str, dict[str, Any]] = {
        "stored_runs": {"size_classes": sa.Text},
        "stored_tested_rules": adjusted,
        "stored_detailed_rules": {**adjusted, "holdout_adjusted_lift": sa.Double},
        "stored_exclusions": {**adjusted, "shared_category": sa.Text},
    }
    for table, columns in added.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind), schema=schema)
    op.create_table(
        "stored_item_sizes",
        sa.Column("run_id", sa.Integer, nullable=False),
        sa.Column("segment_id", sa.Integer, nullable=False),
        sa.Column("item_key", sa.Text),
        sa.Column("counts", sa.Text, nullable=False),
        schema=schema,
    )
    op.create_table(
        "stored_findings",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("run_id", "segment_id", "rank")),
        sa.Column("rule_id", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("sentence", "antecedent", "consequent")),
        sa.Column("related_items", sa.Text),
        sa.Column("support_count", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("support", "confidence", "lift")),
        schema=schema,
    )
