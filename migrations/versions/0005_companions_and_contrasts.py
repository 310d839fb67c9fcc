"""Companions, the contrasts between segments, and the reason for each recommendation."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade(schema: str) -> None:
    op.create_table(
        "stored_companions",
        sa.Column("run_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("item_key", "item")),
        sa.Column("rank", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("companion_key", "companion")),
        sa.Column("support_count", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("confidence", "lift")),
        sa.Column("basis", sa.Text, nullable=False),
        sa.Column("item_count", sa.BigInteger, nullable=False),
        schema=schema,
    )
    op.create_table(
        "stored_contrasts",
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("run_id", "rank")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("segment", "kind", "items")),
        *(sa.Column(name, sa.Text) for name in ("antecedent", "consequent")),
        sa.Column("direction", sa.Text, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("rate", "rest_rate")),
        sa.Column("ratio", sa.Double),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("support_count", "basket_count")),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("expected_count", "adjusted_p_value")),
        sa.Column("item_key", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("rule_key", "first_item", "second_item")),
        schema=schema,
    )
    op.add_column("stored_segments", sa.Column("contrast_count", sa.BigInteger), schema=schema)
    op.alter_column("stored_recommendations", "rule_id", nullable=True, schema=schema)
    op.add_column("stored_recommendations", sa.Column("antecedent", sa.Text), schema=schema)
    op.add_column("stored_recommendations", sa.Column("basis", sa.Text, server_default="rule"), schema=schema)
