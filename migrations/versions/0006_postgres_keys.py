"""In PostgreSQL only: primary keys, and each rule's key, labels and counts beside its ids. DuckDB needs neither."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_RULE_TABLES = ("stored_rules", "stored_tested_rules", "stored_detailed_rules")
_RULE_COLUMNS = {
    "rule_id": (sa.BigInteger, "antecedent_id::BIGINT * 100000000 + consequent_id"),
    "rule_key": (sa.Text, "upper(to_hex(x.fingerprint | (1::BIGINT << 62)) || lpad(to_hex(y.fingerprint), 16, '0'))"),
    "segment": (sa.Text, "s.segment"),
    "antecedent": (sa.Text, "x.items"),
    "consequent": (sa.Text, "y.items"),
    "antecedent_size": (sa.Integer, "x.size"),
    "consequent_size": (sa.Integer, "y.size"),
    "antecedent_count": (sa.BigInteger, "x.support_count"),
    "consequent_count": (sa.BigInteger, "y.support_count"),
    "basket_count": (sa.BigInteger, "coalesce(s.basket_count, run.basket_count)"),
}
_KEYS = {
    "run_counter": ["last_run_id"],
    "stored_runs": ["run_id"],
    "stored_items": ["run_id", "item_id"],
    "stored_itemsets": ["run_id", "itemset_id"],
    "stored_itemset_items": ["run_id", "itemset_id", "item_id"],
    "stored_segments": ["run_id", "segment_id"],
    "stored_borders": ["run_id", "itemset_id"],
    "stored_findings": ["run_id", "segment_id", "rank"],
    "stored_contrasts": ["run_id", "rank"],
    **{table: ["run_id", "rule_id"] for table in _RULE_TABLES},
}
# Users' text identifies these rows, and may be too long for an index.
_NUMBERED = ("ancestors", "exclusions", "top_pairs", "item_sizes", "companions", "recommendations")


def upgrade(schema: str) -> None:
    if not op.get_context().opts["for_postgres"]:
        return
    # These operators compare bytes, which is quicker than by locale.
    pooled: dict[str, Any] = {
        "postgresql_where": sa.text("segment IS NULL"),
        "postgresql_ops": {"rule_key": "text_pattern_ops"},
    }
    for table in _RULE_TABLES:
        for name, (kind, _) in _RULE_COLUMNS.items():
            op.add_column(table, sa.Column(name, kind), schema=schema)
        # Logical replication refuses an update of a table that has no key yet.
        op.execute(f"ALTER TABLE {schema}.{table} REPLICA IDENTITY FULL")
        op.execute(f"""
            UPDATE {schema}.{table} AS r
            SET {", ".join(f"{name} = {sql}" for name, (_, sql) in _RULE_COLUMNS.items())}
            FROM {schema}.stored_itemsets AS x, {schema}.stored_runs AS run, {schema}.stored_itemsets AS y
            LEFT JOIN {schema}.stored_segments AS s USING (run_id, segment_id)
            WHERE (x.run_id, x.itemset_id) = (r.run_id, r.antecedent_id) AND run.run_id = r.run_id
              AND (y.run_id, y.itemset_id) = (r.run_id, r.consequent_id)""")
        op.execute(f"ALTER TABLE {schema}.{table} REPLICA IDENTITY DEFAULT")
        op.create_index(f"{table}_by_key", table, ["run_id", "rule_key"], schema=schema, **pooled)
    for table in (f"stored_{name}" for name in _NUMBERED):
        op.add_column(table, sa.Column("row_no", sa.BigInteger, sa.Identity()), schema=schema)
        op.create_primary_key(None, table, ["run_id", "row_no"], schema=schema)
    for table, columns in _KEYS.items():
        op.create_primary_key(None, table, columns, schema=schema)
    op.create_index("stored_itemset_items_by_item", "stored_itemset_items", ["run_id", "item_id"], schema=schema)
