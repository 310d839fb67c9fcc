"""Publishes to a folder. A run's files never change, and the pointer that lists the runs is replaced last."""

import errno
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError, UnavailableError
from basketql.common.files import write_failure
from basketql.common.progress import COMMITTING, Progress
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine
from basketql.db.quoting import file_list, literal
from basketql.db.session import cause
from basketql.db.storage import is_in_storage
from basketql.db.templates import render
from basketql.publishing.folders import Folder, LocalFolder, StorageFolder
from basketql.publishing.parquet_pages import keep_old_pages
from basketql.publishing.target import Target, as_relations
from basketql.store.retention import Entry, History, latest_runs
from basketql.store.save import entries
from basketql.store.writer import RECOMMENDATIONS, RunToSave, Writer

POINTER = "current.json"
_FORMAT = 1
_LATEST = "latest_rules.parquet"
_RUN_FOLDER = re.compile(r"\d+-[0-9a-f-]{36}(-[0-9a-f]+)?")


class _Pointer(NamedTuple):
    last_run_id: int
    runs: list[Entry]
    # Each run's folder, by its id.
    places: dict[int, str]


class ParquetFolder(Target):
    def _folder(self, engine: Engine) -> Folder:
        return (
            StorageFolder(self.location, engine.local) if is_in_storage(self.location) else LocalFolder(self.location)
        )

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except BlockingIOError as error:
            raise UnavailableError(f"Another job is publishing to {self.name}. Raise --wait.") from error
        except OSError as error:
            raise write_failure(error, f"publish to {self.name}") from error
        except (duckdb.IOException, duckdb.InvalidInputException) as error:
            may_pass = isinstance(error, duckdb.IOException) and not re.search("Permission denied|No files", str(error))
            kind = UnavailableError if may_pass else InputError
            raise kind(f"Cannot publish to {self.name}: {cause(error)}") from error

    def history(self, engine: Engine) -> History | None:
        with self._failures():
            folder = self._folder(engine)
            return self.history_of(self.pointer(engine.local, folder).runs) if folder.fetch(POINTER) else None

    def runs(self, engine: Engine) -> list[dict[str, Any]]:
        with self._failures():
            folder = self._folder(engine)
            files = (_relation(folder, f"{place}/runs") for place in self.pointer(engine.local, folder).places.values())
            return [engine.local.session.records(f"FROM {file}")[0] for file in files]

    @contextmanager
    def writer(self, engine: Engine, progress: Progress) -> Iterator[Writer]:
        folder = self._folder(engine)
        with self._failures(), folder.turn(self.wait), ExitStack() as undo:
            yield _Files(engine.local, self, folder, progress, undo)

    def pointer(self, engine: DuckDBEngine, folder: Folder) -> _Pointer:
        path = f"{self.name.rstrip('/')}/{POINTER}"
        if not (file := folder.fetch(POINTER)):
            if len(_run_folders(folder)) > 1:
                raise InputError(
                    f"{self.name} has runs, and no {POINTER} that lists them. Restore it, or use another folder."
                )
            return _Pointer(0, [], {})
        try:
            pointer: dict[str, Any] = json.loads(file.read_text(encoding="utf-8"))
            if pointer["format"] != _FORMAT:
                raise InputError(f"{path} was written by a newer basketql. Upgrade basketql, or use another folder.")
            runs = [
                Entry(*(run[name] for name in Entry._fields))
                if "baskets" in run
                else entries(engine.run, _relation(folder, f"{run['path']}/runs"))[0]
                for run in pointer["runs"]
            ]
            return _Pointer(pointer["last_run_id"], runs, {run["run_id"]: run["path"] for run in pointer["runs"]})
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is not basketql's. It was left as it is. Use another folder.") from error


class _Files(Writer):
    """`undo` removes what a turn has written, unless the turn gets as far as moving the pointer."""

    def __init__(
        self, engine: DuckDBEngine, target: ParquetFolder, folder: Folder, progress: Progress, undo: ExitStack
    ) -> None:
        self.engine = engine
        self.folder = folder
        self.progress = progress
        self.undo = undo
        self.before = target.pointer(engine, folder)
        self.history = target.history_of(self.before.runs)
        self.places = dict(self.before.places)

    def last_run_id(self) -> int:
        return max([self.before.last_run_id, *self.places])

    def add(self, run: RunToSave, run_id: int) -> None:
        # A run's files never change, so with other recommendations it gets new ones.
        rows = run.contents.get(RECOMMENDATIONS)
        edition = f"-{self.engine.row('publishing/checksum', rows=rows)[0]:x}" if rows else ""
        place = f"runs/{run_id}-{run.row['run_uuid']}{edition}"
        if place == self.places.get(run_id):
            return
        self._remove_unlisted()
        self.undo.callback(self.folder.remove, place)
        self.places[run_id] = place
        for name, select in as_relations(self.engine, run, run_id).items():
            _copy(self.engine, select, draft := self.folder.draft(file := f"{place}/{name}.parquet"))
            self.folder.put(draft, file)

    replace_recommendations = add

    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        if self.places == self.before.places:
            if not dropped:
                return
            self._remove_unlisted()
        drafts = {name: self.folder.draft(name) for name in (_LATEST, POINTER)}
        for draft in drafts.values():
            self.undo.callback(draft.unlink, missing_ok=True)
        latest = latest_runs(staying)
        rules = {
            name: _relation(self.folder, f"{self.places[run.run_id]}/rules")
            for name, run in (latest or latest_runs(self.before.runs)).items()
        }
        _copy(self.engine, render("publishing/parquet_latest", rules=rules, has_runs=bool(latest)), drafts[_LATEST])
        if old := self.folder.fetch(_LATEST):
            keep_old_pages(self.engine, drafts[_LATEST], old)
        listed = [
            {**run._asdict(), "path": self.places[run.run_id], "is_latest": latest[run.name] == run} for run in staying
        ]
        pointer = {"format": _FORMAT, "last_run_id": self.last_run_id(), "runs": listed}
        drafts[POINTER].write_text(json.dumps(pointer, ensure_ascii=False, indent=1), encoding="utf-8")
        self.progress(COMMITTING)
        self.undo.pop_all()
        for name, draft in drafts.items():
            self.folder.put(draft, name)

    def _remove_unlisted(self) -> None:
        """What an earlier publish dropped has been left until now, for readers who still had its pointer."""
        for place in _run_folders(self.folder) - set(self.before.places.values()):
            self.folder.remove(place)


def _relation(folder: Folder, name: str) -> str:
    if not (file := folder.fetch(f"{name}.parquet")):
        raise FileNotFoundError(errno.ENOENT, f"{name}.parquet is missing")
    return f"read_parquet({file_list([file])}, hive_partitioning = false)"


def _run_folders(folder: Folder) -> set[str]:
    return {f"runs/{name}" for name in folder.run_folders() if _RUN_FOLDER.fullmatch(name)}


def _copy(engine: DuckDBEngine, select: str, file: Path) -> None:
    engine.run(f"COPY ({select}) TO {literal(file.absolute())} (FORMAT parquet, USE_TMP_FILE false)")
