"""Makes a new results file. It appears whole or not at all, however many jobs start at once."""

import os
import shutil
import sys
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

import duckdb

from basketql.common.errors import UnavailableError
from basketql.common.files import draft_of
from basketql.db import bytecode
from basketql.db.locks import locked
from basketql.db.quoting import identifier, literal
from basketql.db.session import cause, connect
from basketql.db.templates import render
from basketql.options.settings import DEFAULT_SCHEMA, DEFAULT_WAIT

# The oldest format that has all we need, so that older BI drivers can open the file.
_FILE_OPTIONS = "STORAGE_VERSION 'v1.4.0'"


def creation_script(schema: str) -> str:
    """`schema` is quoted, with its catalog."""
    return f"CREATE SCHEMA IF NOT EXISTS {schema};\n{render('store/create', schema=schema)}"


def create_file(path: Path, schema: str | None) -> None:
    """A database with an empty store in `schema`, or with nothing. Where another job was quicker, its file stays."""
    path = path.resolve()
    script = creation_script(identifier("blank", schema)) if schema else ""
    # Commenting every column takes longer than mining a small shop, and a job may need a new file each night.
    cached = bytecode.FOLDER / f"store-{sha256((duckdb.__version__ + script).encode()).hexdigest()[:16]}.duckdb"
    try:
        with draft_of(path) as draft:
            if schema == DEFAULT_SCHEMA and cached.exists():
                shutil.copyfile(cached, draft)
            else:
                _build(draft, script)
                if schema == DEFAULT_SCHEMA and not sys.dont_write_bytecode:
                    _keep(draft, cached)
            _put_in_place(draft, path)
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        reason = error.strerror if isinstance(error, OSError) else cause(error)
        raise UnavailableError(f"Cannot write to {path}: {reason}") from error


def _build(draft: Path, script: str) -> None:
    with closing(connect(temp_directory="")) as connection:
        connection.execute(f"ATTACH {literal(draft)} AS blank (TYPE duckdb, {_FILE_OPTIONS})")
        connection.execute(f"BEGIN;\n{script};\nCOMMIT; CHECKPOINT blank")


def _keep(draft: Path, cached: Path) -> None:
    with suppress(OSError), draft_of(cached) as copy:
        shutil.copyfile(draft, copy)
        with copy.open("ab") as file:
            os.fsync(file.fileno())
        copy.replace(cached)


def _put_in_place(draft: Path, path: Path) -> None:
    """An empty file, as `mktemp` leaves one, gives way."""
    lock = path.with_name(f".{path.name}.lock")
    with locked(lock, DEFAULT_WAIT):
        if not path.exists() or not path.stat().st_size:
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    # Whoever locks from now on finds the file in place.
    with suppress(OSError):
        lock.unlink()
