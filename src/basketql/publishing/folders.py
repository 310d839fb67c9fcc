"""Where Parquet files are published: a folder on a disk, or one in object storage. Names are relative to it."""

import os
import shutil
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event, Thread

from basketql.common.errors import BasketqlError, UnavailableError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.locks import locked
from basketql.db.storage import filesystem, storage_errors

_LOCK = "runs/.lock"
_SECONDS_BETWEEN_BEATS = 2.0
# A lock that has not changed for so many beats was left by a job that died.
_BEATS_MISSED = 10


class Folder(ABC):
    @abstractmethod
    def fetch(self, name: str) -> Path | None:
        """A local file with the same content, or None where there is no such file."""

    @abstractmethod
    def draft(self, name: str) -> Path:
        """A local file to write, which readers do not see before `put`."""

    @abstractmethod
    def put(self, draft: Path, name: str) -> None:
        """Readers see the old file or the new one, whole."""

    @abstractmethod
    def run_folders(self) -> list[str]:
        """The names of what is in `runs`."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """A folder, as far as that can be done."""

    @abstractmethod
    def turn(self, wait: float) -> AbstractContextManager[None]:
        """Keeps other jobs out. Raises BlockingIOError if one is still at work after `wait` seconds."""


class LocalFolder(Folder):
    def __init__(self, name: str) -> None:
        self.path = Path(name).expanduser()

    def fetch(self, name: str) -> Path | None:
        return self.path / name if (self.path / name).exists() else None

    def draft(self, name: str) -> Path:
        path = self.path / name
        path.parent.mkdir(exist_ok=True)
        return path.with_name(f".{path.name}.draft")

    def put(self, draft: Path, name: str) -> None:
        _sync(draft)
        path = draft.replace(self.path / name)
        for folder in path.parents[: name.count("/") + 1]:
            _sync(folder)

    def run_folders(self) -> list[str]:
        return [path.name for path in (self.path / "runs").glob("*")]

    def remove(self, name: str) -> None:
        shutil.rmtree(self.path / name, ignore_errors=True)

    def turn(self, wait: float) -> AbstractContextManager[None]:
        (self.path / "runs").mkdir(parents=True, exist_ok=True)
        return locked(self.path / _LOCK, wait)


def _sync(path: Path) -> None:
    """After a power cut, the pointer must not name a file that never reached the disk."""
    if os.name == "posix":
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class StorageFolder(Folder):
    """A store has no locks. So the job whose turn it is makes an object, and keeps changing it as a sign of life."""

    def __init__(self, url: str, engine: DuckDBEngine) -> None:
        self.url = url.rstrip("/")
        self.engine = engine
        self.files = filesystem(url)
        self.token = uuid.uuid4().hex.encode()
        self.uploaded: dict[str, Path] = {}

    def _errors(self) -> AbstractContextManager[None]:
        return storage_errors(f"use {self.url}")

    def fetch(self, name: str) -> Path | None:
        if name in self.uploaded:
            return self.uploaded[name]
        with self._errors(), suppress(FileNotFoundError):
            self.files.get_file(f"{self.url}/{name}", str(path := self.draft(name)))
            return path
        return None

    def draft(self, name: str) -> Path:
        with self.engine.scratch_file(Path(name).suffix) as path:
            return path

    def put(self, draft: Path, name: str) -> None:
        if not self._is_ours():
            raise UnavailableError(f"Another job took over {self.url} while this one stood still. Publish again.")
        with self._errors():
            self.files.put_file(str(draft), f"{self.url}/{name}")
        self.uploaded[name] = draft

    def run_folders(self) -> list[str]:
        with self._errors(), suppress(FileNotFoundError):
            return [path.rstrip("/").rpartition("/")[2] for path in self.files.ls(f"{self.url}/runs", detail=False)]
        return []

    def remove(self, name: str) -> None:
        with suppress(BasketqlError), self._errors():
            if self._is_ours():
                self.files.rm(self.files.find(f"{self.url}/{name}"))

    def _holder(self) -> bytes:
        with self._errors(), suppress(FileNotFoundError):
            return bytes(self.files.cat_file(f"{self.url}/{_LOCK}"))
        return b""

    def _is_ours(self) -> bool:
        return self._holder().startswith(self.token)

    def _take_turn(self, wait: float) -> None:
        deadline = time.monotonic() + wait
        holder, since = b"", time.monotonic()
        while True:
            with self._errors(), suppress(FileExistsError):
                self.files.pipe_file(f"{self.url}/{_LOCK}", self.token, mode="create")
                return
            if (seen := self._holder()) != holder:
                holder, since = seen, time.monotonic()
            elif time.monotonic() - since > _BEATS_MISSED * _SECONDS_BETWEEN_BEATS:
                self._unlock()
                continue
            if time.monotonic() >= deadline:
                raise BlockingIOError
            time.sleep(_SECONDS_BETWEEN_BEATS / 4)

    def _unlock(self) -> None:
        with self._errors(), suppress(FileNotFoundError):
            self.files.rm_file(f"{self.url}/{_LOCK}")

    @contextmanager
    def turn(self, wait: float) -> Iterator[None]:
        done = Event()

        def beat() -> None:
            for number in count():
                if done.wait(_SECONDS_BETWEEN_BEATS):
                    return
                with suppress(BasketqlError), self._errors():
                    if self._is_ours():
                        self.files.pipe_file(f"{self.url}/{_LOCK}", b"%s %d" % (self.token, number))

        self._take_turn(wait)
        (heart := Thread(target=beat, daemon=True)).start()
        try:
            yield
        finally:
            done.set()
            heart.join()
            with suppress(BasketqlError):
                if self._is_ours():
                    self._unlock()
