"""Which runs of a name are the newest, and which a new one displaces."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar


class Keyed(Protocol):
    @property
    def run_id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str | None: ...


class Entry(NamedTuple):
    """What every store and target knows of a run."""

    run_id: int
    run_uuid: str
    name: str
    key: str | None
    finished_at: str


AnyRun = TypeVar("AnyRun", bound=Keyed)


def newest_first(runs: Iterable[AnyRun]) -> list[AnyRun]:
    """By key, then by id, as the latest_ views have it. A run without a key is as late as any that came before it."""
    highest: dict[str, str] = {}
    places = []
    for run in sorted(runs, key=lambda run: run.run_id):
        highest[run.name] = max(highest.get(run.name, ""), run.key or "")
        places.append((run.key or highest[run.name], run.run_id, run))
    return [run for *_, run in sorted(places, key=lambda place: place[:2], reverse=True)]


def already_there(known: Sequence[Entry], new: Entry) -> Entry | None:
    """The run itself, or a later try at the same key."""
    return next(
        (
            run
            for run in known
            if run.run_uuid == new.run_uuid or (_same_key(run, new) and run.finished_at > new.finished_at)
        ),
        None,
    )


def displaced(known: Sequence[Entry], new: Entry, keep: int | None) -> list[int]:
    """The ids of the runs that must go. The new run is never among them, even as a backfill of an old key."""
    known = [run for run in known if run != new]
    replaced = [run for run in known if _same_key(run, new)]
    staying = newest_first([new, *(run for run in known if run.name == new.name and run not in replaced)])
    return [run.run_id for run in (*replaced, *(staying[keep:] if keep else ())) if run is not new]


def _same_key(run: Entry, new: Entry) -> bool:
    return new.key is not None and (run.name, run.key) == (new.name, new.key)
