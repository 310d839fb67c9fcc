"""What `mine` returns, and how the other functions take it for a run."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, Self

from basketql.common.display import Displayed, Lines, Part
from basketql.common.errors import InputError
from basketql.common.results import RunSummary
from basketql.db.databases import Location
lazy from basketql.api import listings
lazy from basketql.use.rows import Rows
lazy from basketql.use.show.summaries import of_run


class Summary(Displayed, RunSummary):
    """A finished run. Its fields are counts, and its properties read its rows from where it was stored."""

    # It is no field, so that `vars` and `asdict` stay plain data.
    __slots__ = ("_store",)
    _store: dict[str, Any]

    def stored_in(self, db: Location, schema: str) -> Self:
        self._store = {"db": db if hasattr(db, "cursor") else Path(str(db)).expanduser().absolute(), "schema": schema}
        return self

    @property
    def rules(self) -> Rows:
        return listings.rules(run=self)

    @property
    def itemsets(self) -> Rows:
        return listings.itemsets(run=self)

    @property
    def findings(self) -> Rows:
        return listings.findings(run=self)

    @property
    def companions(self) -> Rows:
        return listings.companions(run=self)

    @property
    def contrasts(self) -> Rows:
        return listings.contrasts(run=self)

    def _parts(self) -> list[Part]:
        return [*of_run(self), Lines([*(f"Warning: {warning}" for warning in self.warnings), *self.hints])]

    def __getstate__(self) -> object:
        """Schedulers pickle what a task returns, and a connection cannot be pickled."""
        store = getattr(self, "_store", {})
        return vars(self), {"_store": store if isinstance(store.get("db"), Path) else {}}


# A run's id, UUID or name, or a `Summary`, which `takes_summaries` turns into its UUID.
RunLike = Any


def takes_summaries[**Keywords, Result](function: Callable[Keywords, Result]) -> Callable[Keywords, Result]:
    """A summary stands for its run, and gives `db` and `schema` their defaults."""

    @wraps(function)
    def call(*args: Keywords.args, **kwargs: Keywords.kwargs) -> Result:
        if not any(isinstance(value, Summary) for value in (*args, *kwargs.values())):
            return function(*args, **kwargs)
        given = signature(function).bind(*args, **kwargs).arguments
        summaries = {name: given[name] for name in ("run", "old", "new") if isinstance(given.get(name), Summary)}
        store, *others = [getattr(summary, "_store", {}) for summary in summaries.values()] or [{}]
        if "db" not in given and any(other != store for other in others):
            raise InputError("The two runs are in different stores. Mine both with the same db and schema.")
        runs = {name: summary.run_uuid for name, summary in summaries.items()}
        return function(**{**store, **given, **runs})  # type: ignore[call-arg]

    return call
