"""Turns the Alembic migrations and the views into a script, which the store runs in its own transaction."""

from io import StringIO
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy.dialects.postgresql.base import PGDialect
from sqlalchemy.engine.default import DefaultDialect

from basketql.db import templates
from basketql.db.quoting import identifier, literal
from basketql.store.schema import VERSION_TABLE
from basketql.store.tables import metadata
from basketql.store.views import VIEWS


def upgrade_script(schema: str, revision: str | None, for_postgres: bool = False) -> str:
    """SQL that brings `schema`, quoted and with its database's name, from `revision` or from nothing to the newest."""
    migrations = StringIO()
    config = Config(output_buffer=migrations, attributes={"schema": schema, "for_postgres": for_postgres})
    config.set_main_option("script_location", str(templates.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, f"{revision or 'base'}:head", sql=True)

    before = [
        f"DROP VIEW IF EXISTS {schema}.{view.table.name}" for view in reversed(VIEWS) if revision and not for_postgres
    ]
    if for_postgres and revision and revision < "0006":
        # Under logical replication, Alembic could not otherwise note the next revision.
        before.append(f"ALTER TABLE {schema}.{VERSION_TABLE} ADD PRIMARY KEY (version_num)")
    # A view names its tables without a schema, so that it works under whatever name its file is opened.
    # In PostgreSQL it is replaced, which keeps its grants and the views that users built on it.
    create = "CREATE OR REPLACE" if for_postgres else "CREATE"
    dialect = PGDialect(paramstyle="named") if for_postgres else DefaultDialect()  # type: ignore[no-untyped-call]
    spelling: dict[str, Any] = {"dialect": dialect, "compile_kwargs": {"literal_binds": True}}
    queries = {view.table.name: view.in_postgres if for_postgres else view.query for view in VIEWS}
    after = [f"{create} VIEW {schema}.{name} AS\n{query.compile(**spelling)}" for name, query in queries.items()]
    for kind, tables in (("TABLE", metadata.sorted_tables), ("VIEW", [view.table for view in VIEWS])):
        for table in tables:
            after.append(f"COMMENT ON {kind} {schema}.{table.name} IS {literal(table.comment)}")
            after += [
                f"COMMENT ON COLUMN {schema}.{table.name}.{identifier(column.name)} IS {literal(column.comment)}"
                for column in table.columns
            ]
    after.append(f"COMMENT ON COLUMN {schema}.{VERSION_TABLE}.version_num IS 'The revision of these tables.'")
    script = "".join([*(f"{sql};\n" for sql in before), migrations.getvalue(), *(f"{sql};\n" for sql in after)])
    return "".join(f"{line.rstrip().expandtabs(4)}\n" for line in script.splitlines() if line.strip())


def creation_template() -> str:
    """The text of sql/store/create.sql. With it, a new store needs neither Alembic nor SQLAlchemy to be loaded."""
    notice = "{# Generated from migrations/ and basketql.store.views by `make generate`. Do not edit. #}\n"
    return notice + upgrade_script("{{schema}}", None)
