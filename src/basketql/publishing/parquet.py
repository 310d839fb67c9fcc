"""Publishes to a folder. A run's files never change, and the pointer that lists the runs is replaced last."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError, UnavailableError
from basketql.common.files import write_failure
from basketql.common.progress import COMMITTING, Progress
from basketql.db.duckdb_engine import Engine
from basketql.db.locks import locked
from basketql.db.quoting import file_list, literal
from basketql.db.session import cause
from basketql.publishing.parquet_pages import keep_old_pages
from basketql.publishing.relations import as_relations
from basketql.publishing.target import Target
from basketql.store.retention import Admission, Entry, History, latest_runs, run_to_delete
from basketql.store.save import Parcel, entries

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

    @contextmanager
    def _turn(self, engine: Engine) -> Iterator[_Pointer]:
        with self._failures(), locked(self.folder / "runs" / ".lock", self.wait):
            yield _read_pointer(engine, self.folder)

    def history(self, engine: Engine) -> History | None:
        with self._failures():
            return self._history(_read_pointer(engine, self.folder).runs) if (self.folder / POINTER).exists() else None

    def deliver(self, engine: Engine, parcel: Parcel, progress: Progress) -> Admission:
        with self._failures():
            (self.folder / "runs").mkdir(parents=True, exist_ok=True)
        with self._turn(engine) as before:
            admitted = parcel.admission(self._history(before.runs), before.last_run_id + 1)
            run = admitted.run
            # A run's files never change, so with other recommendations it gets new ones.
            edition = _edition(engine, parcel.later_rows(admitted))
            place = f"runs/{run.run_id}-{run.run_uuid}{edition}"
            must_write = admitted.is_new or (bool(edition) and before.places[run.run_id] != place)
            runs = sorted({run, *(other for other in before.runs if other.run_id not in admitted.dropped)})
            places = before.places | ({run.run_id: place} if must_write else {})
            if must_write or admitted.dropped:
                after = _Pointer(max(run.run_id, before.last_run_id), runs, places)
                with _moving_pointer(engine, self.folder, before, after, progress):
                    if must_write:
                        _write_run(engine, self.folder / place, parcel, run.run_id)
        return admitted

    def delete(self, engine: Engine, wanted: int | str) -> int:
        if not (self.folder / POINTER).exists():
            raise InputError(f"Nothing has been published to {self.name}.")
        with self._turn(engine) as before:
            run_id = run_to_delete(before.runs, wanted, self.name)
            after = before._replace(runs=[run for run in before.runs if run.run_id != run_id])
            with _moving_pointer(engine, self.folder, before, after, lambda step: None):
                return run_id


@contextmanager
def _moving_pointer(
    engine: Engine, folder: Path, before: _Pointer, after: _Pointer, progress: Progress
) -> Iterator[None]:
    """The block writes the folders that are new."""
    # What an earlier publish dropped has been left until now, for readers who still had its pointer.
    _remove_all_but(folder, before.places.values())
    drafts = {name: folder / f".{name}.draft" for name in (_LATEST, POINTER)}
    latest = latest_runs(after.runs)
    try:
        yield
        # Where no run is left, the file keeps its columns.
        selects = (
            f"SELECT {literal(name)} AS name, * FROM {_relation(folder / after.places[run.run_id] / 'rules.parquet')} "
            f"WHERE {bool(latest)}"
            for name, run in (latest or latest_runs(before.runs)).items()
        )
        _copy(engine, " UNION ALL BY NAME ".join(selects), drafts[_LATEST])
        keep_old_pages(engine, drafts[_LATEST], folder / _LATEST)
        listed = [
            {**run._asdict(), "path": after.places[run.run_id], "is_latest": latest[run.name] == run}
            for run in after.runs
        ]
        pointer = {"format": _FORMAT, "last_run_id": after.last_run_id, "runs": listed}
        drafts[POINTER].write_text(json.dumps(pointer, ensure_ascii=False, indent=1), encoding="utf-8")
        for draft in drafts.values():
            _sync(draft)
        progress(COMMITTING)
    except BaseException:
        _remove_all_but(folder, before.places.values())
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
        raise
    for name, draft in drafts.items():
        draft.replace(folder / name)
    _sync(folder)


def _read_pointer(engine: Engine, folder: Path) -> _Pointer:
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


def _edition(engine: Engine, rows: str | None) -> str:
    return f"-{engine.run(f'SELECT bit_xor(hash(row)) FROM ({rows}) AS row')[0][0]:x}" if rows else ""


def _run_folders(folder: Path) -> list[Path]:
    return [path for path in (folder / "runs").iterdir() if _RUN_FOLDER.fullmatch(path.name)]


def _remove_all_but(folder: Path, places: Iterable[str]) -> None:
    for path in set(_run_folders(folder)) - {folder / place for place in places}:
        shutil.rmtree(path, ignore_errors=True)


def _write_run(engine: Engine, folder: Path, parcel: Parcel, run_id: int) -> None:
    folder.mkdir()
    for name, select in as_relations(engine, parcel, run_id).items():
        _copy(engine, select, folder / f"{name}.parquet")
        _sync(folder / f"{name}.parquet")
    _sync(folder)
    _sync(folder.parent)


def _copy(engine: Engine, select: str, file: Path) -> None:
    engine.run(f"COPY ({select}) TO {literal(file.absolute())} (FORMAT parquet, USE_TMP_FILE false)")


def _sync(path: Path) -> None:
    """After a power cut, the pointer must not name a file that never reached the disk."""
    if os.name == "posix":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
