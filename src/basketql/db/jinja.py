"""The Jinja environment for sql/."""

import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from basketql.db.dialects import DUCKDB
from basketql.db.quoting import identifier, literal
from basketql.db.templates import SQL


class BesidePythonBytecode(FileSystemBytecodeCache):
    """Compiling the templates costs more than a small run."""

    def __init__(self) -> None:
        super().__init__(str(Path(cache_from_source(__file__)).parent))

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)


environment = Environment(
    loader=FileSystemLoader(SQL),
    bytecode_cache=BesidePythonBytecode(),
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
# `computed_once` ends a subquery. Without it, DuckDB copies a costly expression into the outer filter.
environment.globals.update(dialect=DUCKDB, computed_once="OFFSET 0")
# Unicode has a full-width form of each printable character of ASCII.
environment.globals.update(
    half_width="".join(map(chr, range(0x21, 0x7F))), full_width="".join(map(chr, range(0xFF01, 0xFF5F)))
)
environment.filters.update(identifier=identifier, literal=literal)
