"""Finds a run in an open store, and reads it through the templates in sql/."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import FilePath, Inputs
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.db.session import Row
from basketql.db.templates import render
from basketql.options.bins import parse_bins
from basketql.options.commands import options_of
from basketql.options.item_names import match_items
from basketql.store.retention import latest_runs, named_runs, newest_first
from basketql.store.schema import RULE_ID_FACTOR
from basketql.store.store import Store


@dataclass(frozen=True)
class StoredRun:
    """Its methods work for as long as `store` is open."""

    store: Store = field(compare=False)
    settings: dict[str, Any]
    run_id: int
    run_uuid: str
    name: str
    key: str | None
    source: str
    basket_count: int
    min_count: int
    rule_count: int
    is_targeted: bool
    is_cut_short: bool
    # The store of a run of release 0.1.0 may lack the column.
    size_classes: str | None = None

    @property
    def allows_for_size(self) -> bool:
        """A run of release 0.1.0 has no adjusted measures and no findings."""
        return self.size_classes is not None

    @property
    def has_companions(self) -> bool:
        return bool(self.settings.get("companions"))

    @property
    def is_of_attributes(self) -> bool:
        return self.settings.get("layout") == "attributes"

    @property
    def has_ranges(self) -> bool:
        """Whether numbers were cut at places that the data chose."""
        return self.is_of_attributes and parse_bins(self.settings.get("bins")).number > 0

    def _values(self) -> dict[str, object]:
        """What every template that reads a run is given."""
        return {"schema": self.store.schema, "run_id": self.run_id, "factor": RULE_ID_FACTOR}

    def sql(self, template: str, /, **values: object) -> str:
        return render(template, **self._values(), **values)

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.store.session.run(self.sql(template, **values))

    def select(self, table: str, *conditions: str, columns: str = "*") -> str:
        """SQL for the run's rows in a table or view."""
        return self.sql("store/of_run", table=table, conditions=conditions, columns=columns)

    def records(self, table: str, *conditions: str, columns: str = "*") -> list[dict[str, Any]]:
        return self.store.records(self.select(table, *conditions, columns=columns))

    def bring(self, engine: DuckDBEngine, template: str, /, **values: object) -> Table:
        """A template's rows as a scratch table. The store must have been opened with the engine's session."""
        return engine.copy("stored", self.reach(engine, self.sql(template, **values)))

    def reach(self, engine: DuckDBEngine, select: str) -> str:
        """Rows of the store as a relation that the engine can read."""
        is_borrowed = self.store.database.is_borrowed
        return engine.through_file(select, self.store.session) if is_borrowed else f"(\n{select}\n)"

    def bring_table(self, engine: DuckDBEngine, table: str) -> Table:
        return self.bring(engine, "store/of_run", table=table, conditions=(), columns="* EXCLUDE (run_id)")

    def find_ids(self, name: str) -> list[int]:
        """An item has an id in each segment in which it is frequent."""
        if found := match_items(self.store.session.run, f"({self.sql('store/items', ids=None)})", name):
            return found
        why = "in none of the run's rules" if self.is_targeted else f"in fewer than {self.min_count:,} baskets"
        raise InputError(
            f'Run {self.run_id} has no item "{name}". It is {why}, or is spelled another way.'
            + did_you_mean(name, {label for *_, label in self.rows("store/items", ids=None)})
        )

    def find_items(self, name: str) -> dict[str, str]:
        """The labels of the items that a name stands for, by key."""
        return {key: label for _, key, label in self.rows("store/items", ids=self.find_ids(name))}

    def find_segment(self, name: str) -> str:
        names = [row["segment"] for row in self.records("segments")]
        if not names:
            raise InputError(f"Run {self.run_id} has no segments. Mine with --by.")
        if str(name) not in (*names, "*"):
            advice = did_you_mean(str(name), names) or " `basketql segments` lists them."
            raise InputError(f'Run {self.run_id} has no segment "{name}".{advice}')
        return str(name)


def all_runs(store: Store) -> list[StoredRun]:
    """From the newest. Among the runs of one name, that is the one with the highest key."""
    store.check_readable()
    rows = store.records(render("store/runs", schema=store.schema, columns=[x.name for x in fields(StoredRun)[1:]]))
    return newest_first(StoredRun(store, **row | {"settings": json.loads(row["settings"])}) for row in rows)


def find_run(store: Store, wanted: int | str | None) -> StoredRun:
    """The run with this id or UUID, or the newest with this name. By default, the newest of all."""
    if not (known := all_runs(store)):
        raise InputError(f"There are no runs in {store}. Run `basketql mine` first.")
    if wanted is None:
        return max(latest_runs(known).values(), key=lambda run: run.run_id)
    return named_runs(known, wanted, str(store))[0]


def inputs_of(store: Store, *more: FilePath) -> Inputs:
    """The store and the sources of its runs. The description of a source ends with its path, as it was typed."""
    known = all_runs(store)
    sources = {tuple(run.source.split(" ")) for run in known}
    files = [" ".join(source[start:]) for source in sources for start in range(len(source))]
    catalogs = [run.settings.get("catalog") for run in known]
    marks = {mark for run in known for mark in run.settings.get("inputs", ())}
    return Inputs([*more, *files, *filter(None, [store.database.path, *catalogs])], marks)


def is_private(name: str, value: object) -> bool:
    """An option for a column is private where it is SQL with a text or a long number in it."""
    texts = [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]
    if not (declared := options_of("mine").get(name)):
        return False
    takes = declared.takes
    return any(takes.is_sql or (takes.is_column and re.search(r"""['"$]|\d{5}""", text)) for text in texts)


def shareable(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings as they may leave the results file. SQL may hold names, addresses and card numbers."""
    return {name: "(not shown)" if is_private(name, value) else value for name, value in settings.items()}
