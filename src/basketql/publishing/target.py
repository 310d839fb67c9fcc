"""What every place that takes published runs can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from basketql.common.progress import Progress
from basketql.db.duckdb_engine import Engine
from basketql.store.retention import Admission, Entry, History
from basketql.store.save import Parcel, delete_run, save_run, schema_option, stored_history


class Target(ABC):
    """`location` may hold a password, and `name` never does."""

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

    def _history(self, runs: Sequence[Entry]) -> History:
        return History(runs, self.name, ["--target", *self.in_commands])

    @abstractmethod
    def history(self, engine: Engine) -> History | None:
        """The runs that are there, read without changing anything."""

    @abstractmethod
    def deliver(self, engine: Engine, parcel: Parcel, progress: Progress) -> Admission: ...

    @abstractmethod
    def delete(self, engine: Engine, wanted: int | str) -> int: ...


class ResultsFile(Target):
    def history(self, engine: Engine) -> History | None:
        return stored_history(self.location, self.schema, engine.session)

    def deliver(self, engine: Engine, parcel: Parcel, progress: Progress) -> Admission:
        return save_run(engine, self.location, self.schema, parcel, self.wait, progress, is_copy=True)

    def delete(self, engine: Engine, wanted: int | str) -> int:
        return delete_run(self.location, self.schema, wanted, self.wait)
