"""Publishes to a folder. A run's files never change, and the pointer that lists the runs is replaced last."""

import json
import os
import re
import shutil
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
from basketql.db.locks import locked
from basketql.db.quoting import file_list, literal
from basketql.db.session import cause
from basketql.db.templates import render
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
    @property
    def folder(self) -> Path:
        return Path(self.location).expanduser()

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
            is_there = (self.folder / POINTER).exists()
            return self.history_of(_read_pointer(engine.local, self.folder).runs) if is_there else None

    @contextmanager
    def writer(self, engine: Engine, progress: Progress) -> Iterator[Writer]:
        with self._failures():
            (self.folder / "runs").mkdir(parents=True, exist_ok=True)
            with locked(self.folder / "runs" / ".lock", self.wait), ExitStack() as undo:
                yield _Folder(engine.local, self, progress, undo)

    def delete(self, engine: Engine, wanted: int | str) -> int:
        if not (self.folder / POINTER).exists():
            raise InputError(f"Nothing has been published to {self.name}.")
        return super().delete(engine, wanted)


class _Folder(Writer):
    """`undo` removes what a turn has written, unless the turn gets as far as moving the pointer."""

    def __init__(self, engine: DuckDBEngine, target: ParquetFolder, progress: Progress, undo: ExitStack) -> None:
        self.engine = engine
        self.folder = target.folder
        self.progress = progress
        self.undo = undo
        self.before = _read_pointer(engine, self.folder)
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
        self.undo.callback(self._remove_unlisted)
        self.places[run_id] = place
        (folder := self.folder / place).mkdir()
        for name, select in as_relations(self.engine, run, run_id).items():
            _copy(self.engine, select, folder / f"{name}.parquet")
            _sync(folder / f"{name}.parquet")
        _sync(folder)
        _sync(folder.parent)

    replace_recommendations = add

    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        if self.places == self.before.places:
            if not dropped:
                return
            self._remove_unlisted()
        drafts = {name: self.folder / f".{name}.draft" for name in (_LATEST, POINTER)}
        for draft in drafts.values():
            self.undo.callback(draft.unlink, missing_ok=True)
        latest = latest_runs(staying)
        rules = {
            name: _relation(self.folder / self.places[run.run_id] / "rules.parquet")
            for name, run in (latest or latest_runs(self.before.runs)).items()
        }
        _copy(self.engine, render("publishing/parquet_latest", rules=rules, has_runs=bool(latest)), drafts[_LATEST])
        keep_old_pages(self.engine, drafts[_LATEST], self.folder / _LATEST)
        listed = [
            {**run._asdict(), "path": self.places[run.run_id], "is_latest": latest[run.name] == run} for run in staying
        ]
        pointer = {"format": _FORMAT, "last_run_id": self.last_run_id(), "runs": listed}
        drafts[POINTER].write_text(json.dumps(pointer, ensure_ascii=False, indent=1), encoding="utf-8")
        for draft in drafts.values():
            _sync(draft)
        self.progress(COMMITTING)
        self.undo.pop_all()
        for name, draft in drafts.items():
            draft.replace(self.folder / name)
        _sync(self.folder)

    def _remove_unlisted(self) -> None:
        """What an earlier publish dropped has been left until now, for readers who still had its pointer."""
        for path in set(_run_folders(self.folder)) - {self.folder / place for place in self.before.places.values()}:
            shutil.rmtree(path, ignore_errors=True)


def _read_pointer(engine: DuckDBEngine, folder: Path) -> _Pointer:
    path = folder / POINTER
    if not path.exists():
        if len(_run_folders(folder)) > 1:
            raise InputError(f"{folder} has runs, and no {POINTER} that lists them. Restore it, or use another folder.")
        return _Pointer(0, [], {})
    try:
        pointer: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
        if pointer["format"] != _FORMAT:
            raise InputError(f"{path} was written by a newer basketql. Upgrade basketql, or use another folder.")
        runs = [
            Entry(*(run[name] for name in Entry._fields))
            if "baskets" in run
            else entries(engine.run, _relation(folder / run["path"] / "runs.parquet"))[0]
            for run in pointer["runs"]
        ]
        return _Pointer(pointer["last_run_id"], runs, {run["run_id"]: run["path"] for run in pointer["runs"]})
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not basketql's. It was left as it is. Use another folder.") from error


def _relation(file: Path) -> str:
    return f"read_parquet({file_list([file])}, hive_partitioning = false)"


def _run_folders(folder: Path) -> list[Path]:
    return [path for path in (folder / "runs").iterdir() if _RUN_FOLDER.fullmatch(path.name)]


def _copy(engine: DuckDBEngine, select: str, file: Path) -> None:
    engine.run(f"COPY ({select}) TO {literal(file.absolute())} (FORMAT parquet, USE_TMP_FILE false)")


def _sync(path: Path) -> None:
    """After a power cut, the pointer must not name a file that never reached the disk."""
    if os.name == "posix":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
