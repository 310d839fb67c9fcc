"""A run's private folder, which goes away however the run ends."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.db.locks import locked

PREFIX = "basketql-scratch-"
_LOCK = "lock"


@contextmanager
def scratch_folder(temp_dir: FilePath | None = None) -> Iterator[Path]:
    """A new folder, locked for as long as its owner lives. A folder that nobody has locked is a killed run's."""
    with ExitStack() as cleanup:
        try:
            parent = Path(temp_dir or tempfile.gettempdir()).expanduser().absolute()
            parent.mkdir(parents=True, exist_ok=True)
            _clear_leftovers(parent)
            # The folder gets the name that other runs look for only once it is locked.
            draft = Path(tempfile.mkdtemp(prefix=".", dir=parent))
            folder = parent / f"{PREFIX}{draft.name[1:]}"
            for name in (draft, folder):
                cleanup.callback(shutil.rmtree, name, ignore_errors=True)
            # Windows cannot rename a folder that has an open file.
            if sys.platform != "win32":
                cleanup.enter_context(locked(draft / _LOCK))
                # Release 0.1 on the same machine would clear a folder that is not locked itself.
                cleanup.enter_context(locked(draft))
            draft.rename(folder)
        except OSError as error:
            raise InputError(f"Cannot make scratch files: {error}. Name another folder with --temp-dir.") from error
        yield folder


def _clear_leftovers(parent: Path) -> None:
    if sys.platform != "win32":
        for folder in parent.glob(f"{PREFIX}*"):
            with suppress(OSError):
                if not folder.is_symlink() and (folder / _LOCK).exists():
                    with locked(folder / _LOCK):
                        pass
                    shutil.rmtree(folder)


def parse_bytes(size: str) -> int:
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGT])(i?)B?\s*", str(size), re.IGNORECASE)
    if not match:
        raise InputError(f"--memory-limit must be a size with its unit, such as 4GB or 512MiB, not {size!r}.")
    number, unit, binary = match.groups()
    return int(float(number) * (1024 if binary else 1000) ** ("KMGT".index(unit.upper()) + 1))
