"""Rows from a table, a view or a query of a DuckDB database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from basketql.common.errors import InputError, did_you_mean
from basketql.db.databases import Database, Location, open_database
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import fragment, identifier, literal
from basketql.db.session import Session
from basketql.db.templates import render
from basketql.options.source import SourceOptions
from basketql.read.readers.relation import Relation, source_errors

_TAKEN_CATALOGS = {"main", "memory", "scratch", "system", "temp"}


@contextmanager
def open_duckdb(engine: DuckDBEngine, location: Location, options: SourceOptions) -> Iterator[Relation]:
    with open_database(location, engine.session, _alias_of(location), wait=engine.wait) as database:
        if options.query is None:
            relation, name, is_table = _find_table(database, options.table)
        else:
            relation, name, is_table = fragment(options.query), "the query", False
        with _in_utc(database.session) if database.is_borrowed else _looking_up_names_in(database):
            # No other process can write to the file while it is attached, so every scan of a table is the same.
            yield Relation(engine, options, f"{name} in {database.description}", relation, database.session, is_table)


def _alias_of(location: Location) -> str:
    """The name that the file has when opened alone, since its views and the user's query may use it."""
    name = "" if isinstance(location, duckdb.DuckDBPyConnection) else Path(location).name.lstrip(".").split(".")[0]
    return name if name and name.lower() not in _TAKEN_CATALOGS else f"{name}_db"


@contextmanager
def _looking_up_names_in(database: Database) -> Iterator[None]:
    database.session.run(f"USE {identifier(database.name, 'main')}")
    try:
        yield
    finally:
        with suppress(duckdb.Error):
            database.session.run("USE memory.main")


@contextmanager
def _in_utc(session: Session) -> Iterator[None]:
    """A caller's connection has the machine's time zone."""
    [(zone,)] = session.run("SELECT current_setting('TimeZone')")
    if zone in ("UTC", "Etc/UTC"):
        yield
        return
    session.run("SET SESSION TimeZone = 'UTC'")
    restore = f"SET SESSION TimeZone = {literal(zone)}"
    try:
        yield
    finally:
        try:
            session.run(restore)
        except duckdb.Error:
            logging.getLogger("basketql").warning(
                "The connection's transaction has failed. After ROLLBACK, run %s.", restore
            )


def _find_table(database: Database, typed: str | None) -> tuple[str, str, bool]:
    """The quoted name, the short name and whether it is a stored table. What was typed is never run as SQL."""
    with source_errors(database.description):
        tables = database.session.run(render("db/tables", database=database.name, all=database.is_borrowed))
    names = [table if schema == "main" else f"{schema}.{table}" for _, schema, table, *_ in tables]
    known = f" It has: {', '.join(names[:30])}{', ...' if names[30:] else ''}." if names else " It has no tables."
    if typed is None:
        raise InputError(f"Name the order lines in {database.description} with --table or --query.{known}")
    matches = [
        (rank, identifier(*parts), name, is_table)
        for (*parts, is_table, rank), name in zip(tables, names, strict=True)
        if typed.strip().casefold() in _spellings(*parts)
    ]
    if not matches:
        advice = did_you_mean(typed, names) or known
        raise InputError(f'There is no table or view "{typed}" in {database.description}.{advice}')
    best = [match[1:] for match in matches if match[0] == matches[0][0]]
    if len(best) > 1:
        raise InputError(
            f'--table "{typed}" could be {" or ".join(relation for relation, *_ in best)}. Add the schema.'
        )
    return best[0]


def _spellings(database_name: str, schema: str, table: str) -> set[str]:
    names = [(table,), (schema, table), (database_name, table), (database_name, schema, table)]
    return {spelling.casefold() for parts in names for spelling in (".".join(parts), identifier(*parts))} | {
        f"{schema}.{identifier(table)}".casefold()
    }
