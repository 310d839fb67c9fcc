"""Finds the run, the items and the segment that options name."""

import json
from dataclasses import dataclass, fields
from typing import Any

import sqlalchemy as sa

from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import FilePath, Inputs
from basketql.options.item_names import match_items
from basketql.store import views
from basketql.store.compiler import qualified, to_sql
from basketql.store.retention import latest_runs, named_runs, newest_first
from basketql.store.store import Store
from basketql.store.views import runs

Query = sa.Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Run:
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
    settings: dict[str, Any]

    @property
    def has_ranges(self) -> bool:
        return self.settings.get("layout") == "attributes" and self.settings.get("bins") != 0


class Finder:
    def __init__(self, store: Store) -> None:
        self.store = store
        store.check_readable()

    def sql(self, query: Query) -> str:
        return to_sql(query, qualified(self.store.database.catalog, self.store.schema_name))

    def all_runs(self) -> list[Run]:
        """From the newest. Among the runs of one name, that is the one with the highest key."""
        rows = self.store.session.run(self.sql(sa.select(*runs.c[tuple(field.name for field in fields(Run))])))
        return newest_first(Run(*row[:-1], json.loads(row[-1])) for row in rows)  # type: ignore[call-arg]

    def find_run(self, wanted: int | str | None) -> Run:
        """The run with this id or UUID, or the newest with this name. By default, the newest of all."""
        known = self.all_runs()
        if not known:
            raise InputError(f"There are no runs in {self.store}. Run `basketql mine` first.")
        if wanted is None:
            return max(latest_runs(known).values(), key=lambda run: run.run_id)
        return named_runs(known, wanted, str(self.store))[0]

    def inputs(self, *more: FilePath) -> Inputs:
        """The store and the sources of its runs. The description of a source ends with its path, as it was typed."""
        known = self.all_runs()
        words = {tuple(run.source.split(" ")) for run in known}
        files = [" ".join(source[start:]) for source in words for start in range(len(source))]
        catalogs = [run.settings.get("catalog") for run in known]
        marks = {mark for run in known for mark in run.settings.get("inputs", ())}
        return Inputs([*more, *files, *filter(None, [self.store.database.path, *catalogs])], marks)

    def _items(self, run: Run) -> str:
        table = f"{self.store.schema}.stored_items"
        return f"(SELECT item_id AS id, item_key, item AS label FROM {table} WHERE run_id = {run.run_id})"

    def find_ids(self, run: Run, name: str) -> list[int]:
        """An item has an id in each segment in which it is frequent."""
        if found := match_items(self.store.session.run, self._items(run), name):
            return found
        labels = [label for (label,) in self.store.session.run(f"SELECT DISTINCT label FROM {self._items(run)}")]
        why = "in none of the run's rules" if run.is_targeted else f"in fewer than {run.min_count:,} baskets"
        raise InputError(
            f'Run {run.run_id} has no item "{name}". It is {why}, or is spelled another way.'
            + did_you_mean(name, labels)
        )

    def _keys_and_labels(self, run: Run, name: str) -> list[tuple[Any, ...]]:
        return self.store.session.run(
            f"SELECT DISTINCT item_key, label FROM {self._items(run)} WHERE id IN {self.find_ids(run, name)}"
        )

    def find_keys(self, run: Run, name: str) -> list[str]:
        return [key for key, _ in self._keys_and_labels(run, name)]

    def find_item(self, run: Run, name: str) -> tuple[str, str]:
        """The key and the label of the one item that a name stands for."""
        (key, label), *others = self._keys_and_labels(run, name)
        if others:
            raise InputError(f'"{name}" matches {len(others) + 1} items, and a rule is explained for exact sides.')
        return key, label

    def find_segment(self, run: Run, name: str) -> str:
        query = sa.select(views.segments.c.segment).where(views.segments.c.run_id == run.run_id)
        names = [segment for (segment,) in self.store.session.run(self.sql(query))]
        if not names:
            raise InputError(f"Run {run.run_id} has no segments. Mine with --by.")
        if str(name) not in (*names, "*"):
            advice = did_you_mean(str(name), names) or " `basketql segments` lists them."
            raise InputError(f'Run {run.run_id} has no segment "{name}".{advice}')
        return str(name)
