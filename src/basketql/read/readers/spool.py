"""Brings rows that are Python sequences into the engine, a thousand at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice

from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import file_list
from basketql.db.templates import relation

CHUNK_ROWS = 1_000
Chunk = Sequence[Sequence[object]]


def chunks_of(rows: Iterable[Sequence[object]]) -> Iterator[Chunk]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, CHUNK_ROWS)), [])


def spool(engine: DuckDBEngine, chunks: Iterable[Chunk]) -> str:
    """A relation whose one column, `cells`, has each row as a list of text."""
    encode = json.JSONEncoder(default=_as_text, ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
    longest = 0
    with engine.scratch_file(".jsonl") as path, path.open("wb") as file:
        for chunk in chunks:
            longest = max(longest, file.write(f"{encode(chunk)}\n".encode(errors="backslashreplace")))
    return relation("read/readers/spool", files=file_list([path]), longest=longest)


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)
