"""Alembic writes the migrations out as SQL. basketql runs that in the transaction that saves a run."""

from alembic import context
from sqlalchemy import quoted_name

# The schema arrives quoted, with its catalog.
schema = quoted_name(context.config.attributes.get("schema", "mining"), quote=False)

context.configure(
    dialect_name="postgresql",
    dialect_opts={"paramstyle": "named"},
    literal_binds=True,
    transactional_ddl=False,
    version_table_schema=schema,
    version_table_pk=False,
)
context.run_migrations(schema=schema)
