"""Writes the one table outside the results' schema that a user asks for."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager

from basketql.common.errors import InputError
from basketql.common.progress import COMMITTING, Progress
from basketql.db.databases import Location
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import identifier
from basketql.db.templates import render
from basketql.store.store import Store, check_folder, exists, open_store


class UserTable:
    def __init__(self, engine: DuckDBEngine, db: Location, results_schema: str, typed: str, replaces: bool) -> None:
        self.engine = engine
        self.db = db
        self.replaces = replaces
        parts = (
            next(csv.reader([typed.strip()], delimiter="."), []) if isinstance(typed, str) and "\n" not in typed else []
        )
        if len(parts) not in (1, 2) or not all(part.strip() for part in parts):
            raise InputError(f"--into must be the name of a table, or schema.table, not {typed!r}.")
        self.schema, self.name = ["main", *parts][-2:]
        if len(parts) == 2 and self.schema.lower() == str(results_schema).lower():
            raise InputError(f'The schema "{self.schema}" is for results. Name another one with --into.')

    def check(self) -> None:
        """Refuse before a long read what would be refused after it."""
        check_folder(self.db)
        if exists(self.db):
            with open_store(self.db, self.schema, self.engine.session) as store:
                self._check(store)

    def _check(self, store: Store) -> None:
        tables = store.session.run(render("db/tables", database=store.database.name, all=False))
        is_table = {name.lower(): kind for _, schema, name, kind, _ in tables if schema.lower() == self.schema.lower()}
        if (name := self.name.lower()) not in is_table:
            return
        if not is_table[name] or store.owns(name):
            kind = "a table of results" if is_table[name] else "a view"
            raise InputError(
                f'"{self.name}" in {store.database.description} is {kind}. Name another table with --into.'
            )
        if not self.replaces:
            raise InputError(f'{store.database.description} has a table "{self.name}". Add --replace to overwrite it.')

    def write(self, rows: str, progress: Progress) -> None:
        with self.writing(rows, progress) as (store, rows):
            store.session.run(f"CREATE OR REPLACE TABLE {self.in_store(store)} AS FROM {rows}")

    def in_store(self, store: Store, prefix: str = "") -> str:
        return f"{store.schema}.{identifier(prefix + self.name)}"

    @contextmanager
    def writing(self, rows: str, progress: Progress, may_delete: bool = False) -> Iterator[tuple[Store, str]]:
        """One transaction, and the engine's `rows` as the store can read them."""
        with (
            self.engine.saving(may_delete),
            open_store(self.db, self.schema, self.engine.session, write=True, is_for_results=False) as store,
        ):
            rows = store.reach(self.engine, f"SELECT * FROM {rows}")
            with store.transaction():
                self._check(store)
                store.session.run(f"CREATE SCHEMA IF NOT EXISTS {store.schema}")
                yield store, rows
                progress(COMMITTING)
