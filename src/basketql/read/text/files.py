"""Opens a text file in the encoding that was asked for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from basketql.common.errors import InputError


class LostCell(NamedTuple):
    """Its row counts from 1, and its column from 0."""

    row: int
    column: int
    message: str


class TextFile(NamedTuple):
    """`name` is for messages. A sheet of a workbook is written out as text, and its separator is then known."""

    path: Path
    name: str
    encoding: str = "utf-8"
    separator: str | None = None
    # A sheet's cells whose value is not in the file.
    lost_cells: tuple[LostCell, ...] = ()
    # The columns that the names of its folders give, with their values.
    keys: tuple[tuple[str, str | None], ...] = ()

    @contextmanager
    def open(self, errors: str = "strict") -> Iterator[TextIO]:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        try:
            with self.path.open(encoding=encoding, errors=errors) as text:
                yield text
        except UnicodeError as error:
            raise self.wrong_encoding(self._first_undecodable_line() if errors == "strict" else 1) from error
        except OSError as error:
            raise InputError(f"Cannot read {self.name}: {error}") from error

    def wrong_encoding(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line} is not {self.encoding.upper()} text. Name the file's encoding with --encoding, "
            "such as cp1252 (Western Windows), gbk (Chinese) or utf-16 (Excel's Unicode text)."
        )

    def _first_undecodable_line(self) -> int:
        with suppress(InputError), self.open(errors="surrogateescape") as text:
            return next((number for number, line in enumerate(text, 1) if re.search("[\udc80-\udcff]", line)), 1)
        return 1
