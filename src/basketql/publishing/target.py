"""What every place that takes published runs can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from basketql.common.errors import InputError
from basketql.common.progress import Progress
from basketql.db.databases import Database
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.store.blank import creation_script
from basketql.store.retention import Entry, History
from basketql.store.save import delete_run, schema_option, stored_history, writer_of, writing
from basketql.store.store import Store, open_store
from basketql.store.writer import RunToSave, Writer
lazy from basketql.db.urls import Address

# `runs` is last: a run that is listed there is whole.
RELATIONS = (
    *("itemsets", "itemset_items", "rules", "rule_items"),
    *("segments", "segment_itemsets", "segment_rules", "exclusions", "recommendations"),
    *("findings", "segment_findings", "companions", "contrasts", "runs"),
)
WITH_LATEST = (
    *("rules", "itemsets", "findings", "companions", "contrasts"),
    *("segment_rules", "segment_itemsets", "segment_findings"),
)


class Target(ABC):
    """`location` may hold a password, and `name` never does."""

    is_on_spark = False

    def __init__(self, location: str, name: str, schema: str, wait: float) -> None:
        self.location = location
        self.name = name
        self.schema = schema
        self.wait = wait

    def __repr__(self) -> str:
        return self.name

    @property
    def in_commands(self) -> list[str]:
        """The target and its options in a command that is shown. Capitals stand for what the user must fill in."""
        return [self.name, *schema_option(self.schema)]

    def history_of(self, runs: Sequence[Entry]) -> History:
        return History(runs, self.name, ["--target", *self.in_commands])

    @abstractmethod
    def history(self, engine: Engine) -> History | None:
        """The runs that are there, read without changing anything."""

    @abstractmethod
    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        """The rows of `runs`, read without changing anything. Those of an older release lack some columns."""

    @abstractmethod
    def writer(self, engine: Engine, progress: Progress) -> AbstractContextManager[Writer]:
        """A turn at changing the runs. `progress` is told COMMITTING at the point from which there is no way back."""

    def check_published(self, engine: Engine) -> None:
        if self.history(engine) is None:
            raise InputError(f"Nothing has been published to {self.name}. Check the target and --schema.")

    def delete(self, engine: Engine, wanted: int | str) -> int:
        self.check_published(engine)
        with self.writer(engine, lambda step: None) as writer:
            return writer.delete(wanted)


class UrlTarget(Target):
    def __init__(self, address: Address, schema: str, wait: float) -> None:
        super().__init__("", str(address), schema, wait)
        self.address = address

    @property
    def in_commands(self) -> list[str]:
        url = self.address.url
        is_whole = url.password is None and not url.query
        typed = self.name if url.get_backend_name() == "postgresql" else url.render_as_string()
        return [typed if is_whole else "TARGET_URL", *super().in_commands[1:]]


class ResultsFile(Target):
    def history(self, engine: Engine) -> History | None:
        return stored_history(self.location, self.schema, engine.local.session)

    def check_published(self, engine: Engine) -> None:
        with open_store(self.location, self.schema, engine.local.session, wait=self.wait) as store:
            store.check_readable()

    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        with open_store(self.location, self.schema, engine.local.session, wait=self.wait) as store:
            return store.records(f"FROM {store.schema}.stored_runs")

    @contextmanager
    def writer(self, engine: Engine, progress: Progress) -> Iterator[Writer]:
        with writing(engine.local, self.location, self.schema, self.wait, progress) as store:
            yield writer_of(engine.local, store)

    def delete(self, engine: Engine, wanted: int | str) -> int:
        return delete_run(self.location, self.schema, wanted, self.wait)


def as_relations(engine: DuckDBEngine, run: RunToSave, run_id: int) -> dict[str, str]:
    """A SELECT for each relation that readers know, for targets that keep no store of their own."""
    engine.run("ATTACH ':memory:' AS published")
    store = Store(Database(engine.session, "published", "memory", is_borrowed=False), DEFAULT_SCHEMA)
    engine.run(creation_script(store.schema, has_comments=False))
    writer_of(engine, store).add(run, run_id)
    return {name: f"SELECT * FROM {store.schema}.{name}" for name in RELATIONS}
