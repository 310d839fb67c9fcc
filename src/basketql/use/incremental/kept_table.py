"""A table of lines that is kept in step. It holds what a load of everything would, and can undo its own cleaning."""

import json
from datetime import date
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError
from basketql.db.quoting import identifier, literal
from basketql.db.session import Row, cause
from basketql.db.templates import relation, render
from basketql.options.values import option
from basketql.read.clean.till import exactly
from basketql.read.days import Window
from basketql.store.store import Store
from basketql.store.user_tables import UserTable

_MARK = "Kept in step by basketql load --incremental: "
_LEAST_OVERLAP = 0.8
# Each line's item as the source spells it, since the commonest spelling may change.
SOURCE_ITEM = "source_item"


class Recipe(NamedTuple):
    """What gives the lines their meaning, and so must be the same every night. `time` and `quantity` are columns."""

    basket: str
    item: str
    time: str
    quantity: str | None
    fold_case: bool
    exact_items: bool


class KeptTable:
    def __init__(self, store: Store, target: UserTable) -> None:
        self.store = store
        self.name = target.name
        self.lines = target.in_store(store)
        # The lines that --quantity leaves out wait here, for a correction that may bring them back.
        self.unsold = target.in_store(store, "basketql_unsold_")
        # The baskets that began before the window, so that their later lines do not start new ones.
        self.dropped = target.in_store(store, "basketql_dropped_")
        found = self._rows("comment", database=store.database.name, schema=store.schema_name, name=target.name)
        self.exists = bool(found)
        comment = found[0][0] or "" if found else ""
        self.notes: dict[str, Any] = json.loads(comment.removeprefix(_MARK)) if comment.startswith(_MARK) else {}

    def _rows(self, template: str, /, **values: object) -> list[Row]:
        return self.store.session.run(render(f"use/incremental/{template}", lines=self.lines, **values))

    def _run(self, sql: str) -> list[Row]:
        return self.store.session.run(sql)

    def noted_day(self, name: str) -> date | None:
        return date.fromisoformat(day) if (day := self.notes.get(name)) else None

    def columns(self) -> dict[str, str]:
        return self.store.session.columns(self.lines)

    def refusal(self, reason: str) -> InputError:
        return InputError(f'The table "{self.name}" {reason}. Nothing was changed. Add --replace to load it anew.')

    def check(self, recipe: Recipe) -> None:
        for name, value in recipe._asdict().items():
            if (before := self.notes.get(name, value)) != value:
                was = f"with {option(name)} {before}".removesuffix(" True") if before else f"without {option(name)}"
                raise self.refusal(f"was loaded {was}")

    def lines_by_day(self, time: str) -> dict[date, int]:
        return self._by_day(f"(SELECT {identifier(time)} AS time FROM {self.lines})")

    def baskets_by_day(self, time: str) -> dict[date, int]:
        facts = relation(
            "read/clean/facts", lines=self.lines, time=identifier(time), has_customer=False, has_segment=False
        )
        return self._by_day(facts)

    def _by_day(self, rows: str) -> dict[date, int]:
        return dict(self._run(render("read/clean/days", facts=rows)))

    def create(self, rows: str) -> None:
        self._run(f"CREATE OR REPLACE TABLE {self.lines} AS FROM {rows}")
        self.notes = {}
        self._forget()

    def _forget(self) -> None:
        self._run(f"DROP TABLE IF EXISTS {self.unsold}; DROP TABLE IF EXISTS {self.dropped}")

    def _take_up(self, day: date, rows: str, time: str) -> None:
        """Of a table that was made in another way, only its lines can tell whether they are the source's."""
        [(found, count)] = self._rows("overlap", rows=rows, time=time, day=day)
        if found < _LEAST_OVERLAP * count:
            raise self.refusal(f"has other lines than the source: {found:,} of its last {count:,} are there")
        self._forget()

    def replace_from(self, day: date, rows: str, recipe: Recipe) -> None:
        """Lines without a time are in every stretch."""
        time = identifier(recipe.time)
        if not self.notes:
            self._take_up(day, rows, time)
        try:
            self._widen_for(rows)
            sides = {
                "unsold": self.notes.get("quantity") and self.unsold,
                "dropped": self.notes.get("since") and self.dropped,
            }
            self._rows("replace", **sides, rows=rows, time=time, day=day)
        except (duckdb.CatalogException, duckdb.ConversionException, duckdb.BinderException) as error:
            raise self.refusal(f"cannot take the new lines: {cause(error).partition('! ')[0].rstrip('.')}") from error

    def _widen_for(self, rows: str) -> None:
        """A column may be new, and text that held only whole numbers may now hold a fraction or a word."""
        session, before = self.store.session, {name.lower(): kind for name, kind in self.columns().items()}
        [counts] = session.records(f"SELECT count(COLUMNS(*)) FROM {rows}")
        filled = ", ".join(identifier(name) for name, count in counts.items() if count or name.lower() not in before)
        both = session.columns(f"(FROM {self.lines} UNION ALL BY NAME SELECT {filled} FROM {rows})")
        for name, kind in both.items():
            if name.lower() not in before:
                self._run(f"ALTER TABLE {self.lines} ADD COLUMN {identifier(name)} {kind}")
            elif kind != before[name.lower()]:
                self._run(f"ALTER TABLE {self.lines} ALTER COLUMN {identifier(name)} TYPE {kind}")

    def keep(self, window: Window, time: str) -> None:
        self._rows("drop_outside", time=identifier(time), window=window, dropped=self.dropped)

    def respell(self, folds_codes: bool) -> None:
        # A plain load kept no spellings but those that it chose.
        self._run(f"UPDATE {self.lines} SET {SOURCE_ITEM} = item WHERE {SOURCE_ITEM} IS NULL AND item IS NOT NULL")
        changes = relation("read/clean/respellings", lines=self.lines, column=SOURCE_ITEM, folds_codes=folds_codes)
        self._rows("respell", changes=changes, spelled=SOURCE_ITEM)

    def set_aside_unsold(self, quantity: str) -> int:
        [kind] = self.store.session.columns(f"(SELECT {identifier(quantity)} FROM {self.lines})").values()
        pairs = relation("read/clean/unsold", lines=self.lines, quantity=exactly(identifier(quantity), kind))
        return int(self._rows("set_aside", pairs=pairs, unsold=self.unsold)[0][0])

    def note(self, recipe: Recipe, window: Window) -> None:
        notes = json.dumps({**recipe._asdict(), "since": window.since, "until": window.until}, default=str)
        self._run(f"COMMENT ON TABLE {self.lines} IS {literal(_MARK + notes)}")
