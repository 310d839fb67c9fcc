"""Writes every file that --output names: whole or not at all, and never over an input."""

import errno
import os
import re
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, NamedTuple

from basketql.common.errors import BasketqlError, InputError, UnavailableError

FilePath = str | os.PathLike[str]
DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db")
SQLITE_SUFFIXES = (".sqlite", ".sqlite3")
_WILL_PASS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.ESTALE)


def mark_of(file: FilePath) -> str:
    """Lets a run recognize the files that it read, without telling its readers where they lie."""
    return sha256(os.fsencode(os.path.normcase(os.path.realpath(file)))).hexdigest()[:12]


class Inputs(NamedTuple):
    files: Collection[FilePath] = ()
    marks: Collection[str] = ()

    def check(self, output: FilePath) -> None:
        path = Path(output).expanduser()
        if path.suffix.lower() in (*DATABASE_SUFFIXES, *SQLITE_SUFFIXES, ".wal"):
            raise InputError(f"--output {output} would overwrite a database. Name another file.")
        for folder in path.resolve().parents if os.path.isfile(path) else ():
            is_published = re.fullmatch(
                r"current\.json|latest_rules\.parquet|runs/.*", path.resolve().relative_to(folder).as_posix()
            )
            if is_published and os.path.isfile(folder / "current.json") and os.path.isdir(folder / "runs"):
                raise InputError(f"--output {output} would overwrite a published file. Name another one.")
        files = (os.path.expanduser(file) for file in self.files)
        if os.path.isfile(path) and (
            mark_of(path) in self.marks or any(os.path.exists(file) and path.samefile(file) for file in files)
        ):
            raise InputError(
                f"--output {output} would overwrite an input of this command or of a run. Name another file."
            )


def write_failure(error: OSError, what: str) -> BasketqlError:
    """A full disk may be freed by the next try. A wrong path or a missing permission stays."""
    return (UnavailableError if error.errno in _WILL_PASS else InputError)(f"Cannot {what}: {error.strerror}.")


@contextmanager
def open_output(output: FilePath, inputs: Inputs) -> Iterator[BinaryIO]:
    inputs.check(output)
    path = Path(output).expanduser()
    try:
        is_stream = path.absolute().is_relative_to("/dev/fd") or str(path) in ("/dev/stdout", "/dev/stderr")
        with path.open("ab") if is_stream or (path.exists() and not path.is_file()) else _replacing(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise write_failure(error, f"write {output}") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with draft_of(path) as draft:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A hidden name beside `path`, for a file that the block renames once it is whole. Otherwise it is removed."""
    draft = path.with_name(f".basketql-{uuid.uuid4().hex}")
    try:
        yield draft
    finally:
        for file in (draft, draft.with_name(f"{draft.name}.wal")):
            file.unlink(missing_ok=True)
