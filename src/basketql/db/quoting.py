"""Puts users' text into SQL so that it stays text."""

from collections.abc import Sequence
from glob import escape
from os import PathLike
from pathlib import Path


def identifier(*parts: str) -> str:
    """A quoted name, qualified when it has several parts."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def literal(value: str | PathLike[str] | float | None) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, float):
        # A bare 0.07 is a DECIMAL to DuckDB, and may not convert to the double that Python compares with.
        return f"'{value!r}'::FLOAT8"
    if isinstance(value, int):
        return str(value).lower()
    return "'" + str(value).replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def fragment(sql: str) -> str:
    """SQL from an option that is documented as SQL, enclosed so that a trailing comment hides nothing."""
    return f"(\n{sql.strip().rstrip(';')}\n)"


def full_name(file: Path | str) -> str:
    """Text is a URL."""
    return file if isinstance(file, str) else str(file.absolute())


def file_list(files: Sequence[Path | str]) -> str:
    """DuckDB reads every file name as a pattern, so the characters that patterns use are put in brackets."""
    return f"[{', '.join(literal(escape(full_name(file))) for file in files)}]"
