"""Finds the files that an address in object storage stands for."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from glob import has_magic
from pathlib import Path

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.storage import filesystem, storage_errors
from basketql.read.readers.files import data_files
from basketql.read.readers.unsupported import MARKS_OF_TABLES, table_folder_error


class StoredFiles:
    """Names are URLs."""

    def __init__(self, engine: DuckDBEngine, url: str) -> None:
        self.engine = engine
        self.url = url.rstrip("/")
        self.files = filesystem(url)

    def _errors(self) -> AbstractContextManager[None]:
        return storage_errors(f"read {self.url}")

    def glob(self, pattern: str) -> list[str]:
        with self._errors():
            found = self.files.glob(pattern, detail=True)
        return sorted(self.files.unstrip_protocol(name) for name, facts in found.items() if facts["type"] == "file")

    def kind_of_table(self, folder: str) -> str | None:
        # A reader may have no right to list the folders above its own.
        with self._errors(), suppress(PermissionError):
            return next((kind for mark, kind in MARKS_OF_TABLES.items() if self.files.glob(f"{folder}/{mark}")), None)
        return None

    def find(self) -> tuple[list[str], bool]:
        """The files, and whether the address is that of their folder."""
        with self._errors():
            kind = None
            with suppress(FileNotFoundError):
                kind = self.files.info(self.url)["type"]
            below = self.files.find(self.url) if kind == "directory" else []
            start = self.files._strip_protocol(self.url).rstrip("/") + "/"
        if kind == "file":
            return [self.files.unstrip_protocol(start[:-1])], False
        if below:
            names = data_files(self.url, (name.removeprefix(start) for name in below))
            found = [self.files.unstrip_protocol(start + name) for name in names]
        else:
            matches = self.glob(self.url) if has_magic(self.url) else []
            found = [name for name in matches if "/_temporary/" not in name]
        if not found:
            raise InputError(f"There is no file {self.url}.")
        for folder in sorted({folder for name in found for folder in _folders_above(name)}):
            if kind := self.kind_of_table(folder):
                raise table_folder_error(folder, kind)
        return found, bool(below)

    def let_duckdb_read(self) -> None:
        """It then fetches only the columns and row groups that it needs."""
        connection = self.engine.session.connection
        protocol = self.files.protocol
        if not connection.filesystem_is_registered(protocol if isinstance(protocol, str) else protocol[0]):
            connection.register_filesystem(self.files)

    def download(self, names: list[str]) -> dict[Path, str]:
        """Each under its own last name, which tells its kind."""
        copies = {}
        for name in names:
            with self.engine.scratch_file("") as folder:
                folder.mkdir()
            copies[folder / f"copy-{Path(name).name}"] = name
        with self._errors():
            for path, name in copies.items():
                self.files.get_file(name, str(path))
        return copies


def _folders_above(url: str) -> Iterator[str]:
    """Those that could be a table's, which a partition cannot."""
    for slash in re.finditer(r"(?<![:/])/", url):
        if "=" not in (folder := url[: slash.start()]).rpartition("/")[2]:
            yield folder
