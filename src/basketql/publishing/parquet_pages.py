"""Lets a Parquet file be replaced under a reader that opens it twice.

DuckDB reads a file's footer, and then opens the file again for its pages. So the next version of a file keeps the pages
of the last at their old offsets, where its own footer does not point, and puts its own pages before or after them.
"""

import os
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import duckdb

from basketql.common.files import draft_of
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import file_list

_MAGIC = b"PAR1"
# The fields of parquet.thrift that are offsets in the file, by their ids from FileMetaData down. They are a row
# group's, a column chunk's with its two indexes, and those of the chunk's pages and Bloom filter.
_OFFSETS = {(4, 5), (4, 1, 2), (4, 1, 4), (4, 1, 6), *((4, 1, 3, field) for field in (9, 10, 11, 14))}
# The types of Thrift's compact protocol.
_BOOLEANS, _INTEGERS, _BINARY, _LISTS, _STRUCT, _BYTES_OF = (1, 2), (4, 5, 6), 8, (9, 10), 12, {3: 1, 7: 8}


def keep_old_pages(engine: DuckDBEngine, new: Path, old: Path) -> None:
    """Rewrite `new`, which is about to replace `old`."""
    try:
        start, end = engine.row("publishing/parquet_pages", file=file_list([old]))
    except duckdb.IOException, duckdb.InvalidInputException:
        # Nobody could be reading an old file that is damaged.
        return
    if start is None:
        return
    with draft_of(new) as draft:
        with new.open("rb") as fresh, old.open("rb") as last, draft.open("wb") as both:
            fresh.seek(-8, os.SEEK_END)
            length = int.from_bytes(fresh.read(4), "little")
            pages_end = fresh.seek(-8 - length, os.SEEK_END)
            shift = 0 if pages_end <= start else end - len(_MAGIC)
            footer = b"".join(_shifted(BytesIO(fresh.read(length)), _STRUCT, (), shift))
            both.write(_MAGIC)
            _copy(last, start, end, both, 0)
            _copy(fresh, len(_MAGIC), pages_end, both, shift)
            both.seek(0, os.SEEK_END)
            both.write(footer + len(footer).to_bytes(4, "little") + _MAGIC)
        draft.replace(new)


def _copy(source: BinaryIO, start: int, end: int, target: BinaryIO, shift: int) -> None:
    source.seek(start)
    target.seek(start + shift)
    while data := source.read(min(end - source.tell(), 2**20)):
        target.write(data)


def _shifted(footer: BinaryIO, kind: int, path: tuple[int, ...], shift: int) -> Iterator[bytes]:
    """The next value of the footer as it was, but for its offsets. Signed integers are stored doubled."""
    if kind in _INTEGERS:
        number = _read_varint(footer)
        yield _varint(number + 2 * shift if number and path in _OFFSETS else number)
    elif kind == _BINARY:
        length = _read_varint(footer)
        yield _varint(length) + footer.read(length)
    elif kind in _LISTS:
        yield (head := footer.read(1))
        count, inner = divmod(head[0], 16)
        if count == 15:
            yield _varint(count := _read_varint(footer))
        for _ in range(count):
            yield from [footer.read(1)] if inner in _BOOLEANS else _shifted(footer, inner, path, shift)
    elif kind == _STRUCT:
        field = 0
        while (head := footer.read(1))[0]:
            yield head
            step, inner = divmod(head[0], 16)
            field = field + step if step else _read_varint(footer) // 2
            if not step:
                yield _varint(2 * field)
            yield from _shifted(footer, inner, (*path, field), shift)
        yield head
    elif kind not in _BOOLEANS:
        yield footer.read(_BYTES_OF[kind])


def _read_varint(stream: BinaryIO) -> int:
    [byte] = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_varint(stream)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([128 + number % 128]) + _varint(number // 128)
