"""Spells SQLAlchemy's statements for DuckDB, which speaks PostgreSQL's SQL."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.ext.compiler import compiles

from basketql.db.quoting import identifier

# One conversion to text: a query for the top rules makes every rule's key.
RULE_KEY = "to_hex((CAST({} | (1::BIGINT << 62) AS HUGEINT) << 64) | {})"


def qualified(catalog: str, schema: str) -> sa.quoted_name:
    """A schema with its catalog. Alone, `mining` is ambiguous in a file that is called mining.duckdb."""
    return sa.quoted_name(identifier(catalog, schema), quote=False)


def to_sql(statement: sa.ClauseElement, schema: str | None = None, dialect: sa.Dialect | None = None) -> str:
    # The default dialect is enough for queries, and loads in a fraction of the time of PostgreSQL's.
    placed: dict[str, Any] = {"schema_translate_map": {None: schema}, "render_schema_translate": True} if schema else {}
    return str(statement.compile(dialect=dialect or DefaultDialect(), compile_kwargs={"literal_binds": True}, **placed))


class RuleKey(sa.ColumnElement[str]):
    """The fingerprints of the itemsets x and y in hexadecimal. A bit that is always set stands in for padding."""

    type = sa.Text()
    inherit_cache = True


@compiles(RuleKey)
def _rule_key(element: RuleKey, compiler: Any, **options: Any) -> str:
    return RULE_KEY.format("x.fingerprint", "y.fingerprint")


@compiles(RuleKey, "postgresql")
def _rule_key_in_postgres(element: RuleKey, compiler: Any, **options: Any) -> str:
    return "upper(to_hex(x.fingerprint | (1::BIGINT << 62)) || lpad(to_hex(y.fingerprint), 16, '0'))"


class Bytewise(sa.FunctionElement[str]):
    """Text that sorts by code point, whatever the database's locale."""

    type = sa.Text()
    inherit_cache = True


@compiles(Bytewise)
def _bytewise(element: Bytewise, compiler: Any, **options: Any) -> str:
    return f'({compiler.process(element.clauses, **options)} COLLATE "C")'
