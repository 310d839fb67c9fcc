"""Spells SQLAlchemy's statements for DuckDB, which speaks PostgreSQL's SQL."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultDialect

from basketql.quoting import identifier


def qualified(catalog: str, schema: str) -> sa.quoted_name:
    """A schema with its catalog. Alone, `mining` is ambiguous in a file that is called mining.duckdb."""
    return sa.quoted_name(identifier(catalog, schema), quote=False)


def to_sql(statement: sa.ClauseElement, schema: str | None = None) -> str:
    # The default dialect is enough for queries, and loads in a fraction of the time of PostgreSQL's.
    placed: dict[str, Any] = {"schema_translate_map": {None: schema}, "render_schema_translate": True} if schema else {}
    return str(statement.compile(dialect=DefaultDialect(), compile_kwargs={"literal_binds": True}, **placed))
