"""Makes a new results file. It appears whole or not at all, however many jobs start at once."""

import shutil
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

import duckdb

from basketql.common.errors import UnavailableError
from basketql.common.files import draft_of
from basketql.db.locks import locked
from basketql.db.quoting import identifier, literal
from basketql.db.session import cause, connect
from basketql.db.templates import IS_CHECKOUT, SQL, render
from basketql.options.settings import DEFAULT_SCHEMA, DEFAULT_WAIT

# The oldest format that has all we need, so that older BI drivers can open the file.
_FILE_OPTIONS = "STORAGE_VERSION 'v1.4.0'"


def creation_script(schema: str, has_comments: bool = True) -> str:
    """`schema` is quoted, with its database's name. The comments come last, and take most of the time."""
    script = f"CREATE SCHEMA IF NOT EXISTS {schema};\n{render('store/create', schema=schema)}"
    return script if has_comments else script[: script.index("\nCOMMENT ON ")]


def create_file(path: Path, schema: str | None) -> None:
    """A database with an empty store in `schema`, or with nothing. Where another job was quicker, its file stays."""
    path = path.resolve()
    try:
        with draft_of(path) as draft:
            if schema == DEFAULT_SCHEMA and (blank := _find_blank()):
                shutil.copyfile(blank, draft)
            else:
                _build(draft, schema)
            _put_in_place(draft, path)
    except (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        reason = error.strerror if isinstance(error, OSError) else cause(error)
        raise UnavailableError(f"Cannot write to {path}: {reason}") from error


def _blank_path() -> Path:
    """It is named after all that goes into it, so a stale one is never found."""
    recipe = f"{_FILE_OPTIONS} {DEFAULT_SCHEMA} ".encode() + (SQL / "store/create.sql").read_bytes()
    return Path(__file__).with_name(f"blank-{sha256(recipe).hexdigest()[:16]}.duckdb")


def build_blank() -> Path:
    """Put an empty store in the package, to be copied: commenting every column takes longer than a small run."""
    blank = _blank_path()
    with draft_of(blank) as draft:
        _build(draft, DEFAULT_SCHEMA)
        draft.replace(blank)
    for stale in set(blank.parent.glob("blank-*.duckdb")) - {blank}:
        stale.unlink(missing_ok=True)
    return blank


def _find_blank() -> Path | None:
    """A checkout may never have been built, or its tables may have changed since."""
    blank = _blank_path()
    if IS_CHECKOUT and not blank.exists():
        with suppress(OSError, duckdb.Error):
            build_blank()
    return blank if blank.exists() else None


def _build(draft: Path, schema: str | None) -> None:
    script = creation_script(identifier("blank", schema)) if schema else ""
    with closing(connect(temp_directory="")) as connection:
        connection.execute(f"ATTACH {literal(draft)} AS blank (TYPE duckdb, {_FILE_OPTIONS})")
        connection.execute(f"BEGIN;\n{script};\nCOMMIT; CHECKPOINT blank")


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
