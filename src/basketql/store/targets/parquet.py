"""Publishes to a folder. A run's files never change, and the pointer that lists the runs is replaced last."""

import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from basketql.engines.duckdb_engine import Engine
from basketql.engines.locks import locked
from basketql.engines.session import cause
from basketql.errors import InputError, UnavailableError
from basketql.progress import COMMITTING, Progress
from basketql.quoting import file_list, literal
from basketql.store.retention import Entry, already_there, displaced, newest_first
from basketql.store.save import RECOMMENDATIONS, Delivery, Parcel
from basketql.store.targets.relations import as_relations

POINTER = "current.json"
_FORMAT = 1
_LATEST = "latest_rules.parquet"
_RUN_FOLDER = re.compile(r"\d+-[0-9a-f-]{36}(-[0-9a-f]+)?")


def publish_to_folder(engine: Engine, folder: Path, parcel: Parcel, wait: float, progress: Progress) -> Delivery:
    try:
        (folder / "runs").mkdir(parents=True, exist_ok=True)
        with _turn(folder, wait):
            return _publish(engine, folder, parcel, progress)
    except (OSError, duckdb.IOException) as error:
        reason = error.strerror if isinstance(error, OSError) else cause(error)
        raise UnavailableError(f"Cannot publish to {folder}: {reason}") from error


@contextmanager
def _turn(folder: Path, wait: float) -> Iterator[None]:
    deadline = time.monotonic() + wait
    with ExitStack() as stack:
        while True:
            try:
                stack.enter_context(locked((folder / "runs").resolve()))
                break
            except BlockingIOError as error:
                if time.monotonic() > deadline:
                    raise UnavailableError(f"Another job is publishing to {folder}. Raise --wait.") from error
                time.sleep(0.05)
        yield


def _publish(engine: Engine, folder: Path, parcel: Parcel, progress: Progress) -> Delivery:
    last_run_id, known, places = _read_pointer(folder)
    there = already_there(known, parcel.entry(0))
    new = there or parcel.entry(last_run_id + 1)
    dropped = displaced(known, new, parcel.keep)
    # Recommendations are the one part of a run that is made later. Its files never change, so it gets new ones.
    edition = _edition(engine, parcel) if new.run_uuid == parcel.run["run_uuid"] else ""
    place = f"runs/{new.run_id}-{new.run_uuid}{edition}"
    must_write = not there or (bool(edition) and places[new.run_id] != place)
    if not must_write and not dropped:
        return Delivery(new.run_id, False, dropped)
    # What an earlier publish dropped has been left until now, for readers who still had its pointer.
    listed_before = list(places.values())
    _remove_all_but(folder, listed_before)
    places |= {new.run_id: place} if must_write else {}
    runs = sorted({new, *(run for run in known if run.run_id not in dropped)})
    latest = {run.name: run for run in reversed(newest_first(runs))}
    drafts = {name: folder / f".{name}.draft" for name in (_LATEST, POINTER)}
    try:
        if must_write:
            _write_run(engine, folder / place, parcel, new.run_id)
        files = {name: file_list([folder / places[run.run_id] / "rules.parquet"]) for name, run in latest.items()}
        selects = (
            f"SELECT {literal(name)} AS name, * FROM read_parquet({file}, hive_partitioning = false)"
            for name, file in files.items()
        )
        _copy(engine, " UNION ALL BY NAME ".join(selects), drafts[_LATEST])
        listed = [{**run._asdict(), "path": places[run.run_id], "is_latest": latest[run.name] == run} for run in runs]
        pointer = {"format": _FORMAT, "last_run_id": max(new.run_id, last_run_id), "runs": listed}
        drafts[POINTER].write_text(json.dumps(pointer, ensure_ascii=False, indent=1), encoding="utf-8")
        _sync(drafts[POINTER])
        progress(COMMITTING)
    except BaseException:
        _remove_all_but(folder, listed_before)
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
        raise
    for name, draft in drafts.items():
        draft.replace(folder / name)
    _sync(folder)
    return Delivery(new.run_id, not there, dropped)


def _read_pointer(folder: Path) -> tuple[int, list[Entry], dict[int, str]]:
    path = folder / POINTER
    if not path.exists():
        if len(_run_folders(folder)) > 1:
            raise InputError(f"{folder} has runs, and no {POINTER} that lists them. Restore it, or use another folder.")
        return 0, [], {}
    try:
        pointer: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
        if pointer["format"] != _FORMAT:
            raise InputError(f"{path} was written by a newer basketql. Upgrade basketql, or use another folder.")
        runs = [Entry(*(run[name] for name in Entry._fields)) for run in pointer["runs"]]
        return pointer["last_run_id"], runs, {run["run_id"]: run["path"] for run in pointer["runs"]}
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not basketql's. It was left as it is. Use another folder.") from error


def _edition(engine: Engine, parcel: Parcel) -> str:
    rows = parcel.contents.get(RECOMMENDATIONS)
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
    _sync(folder)
    _sync(folder.parent)


def _copy(engine: Engine, select: str, file: Path) -> None:
    engine.run(f"COPY ({select}) TO {literal(file.absolute())} (FORMAT parquet, USE_TMP_FILE false)")
    _sync(file)


def _sync(path: Path) -> None:
    """After a power cut, the pointer must not name a file that never reached the disk."""
    if os.name == "posix":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
