"""Alembic writes the migrations out as SQL. basketql runs that in the transaction that saves a run."""

from alembic import context
from sqlalchemy import quoted_name

# The schema arrives quoted, with its database's name.
schema = quoted_name(context.config.attributes.get("schema", "mining"), quote=False)
for_postgres = context.config.attributes.get("for_postgres", False)

context.configure(
    dialect_name="postgresql",
    # The limit is for one name, and `schema` is two with their quotes.
    dialect_opts={"paramstyle": "named", "max_identifier_length": 9999},
    literal_binds=True,
    transactional_ddl=False,
    version_table_schema=schema,
    version_table_pk=for_postgres,
    for_postgres=for_postgres,
)
context.run_migrations(schema=schema)
