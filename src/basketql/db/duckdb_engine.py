"""Runs named SELECTs into scratch tables of a private DuckDB database."""

import errno
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple

import duckdb

from basketql.common.errors import LimitError, MemoryLimitError
from basketql.common.files import FilePath
from basketql.db import lifetime
from basketql.db.databases import SECONDS_A_READER_WAITS
from basketql.db.dialects import DUCKDB
from basketql.db.quoting import literal
from basketql.db.scratch import parse_bytes, scratch_folder
from basketql.db.session import Row, Session, ShowSql, cause, connect
from basketql.db.templates import load_in_background, render

# DuckDB offers 80% of the machine's or the container's memory, and allocates some more outside its limit.
_SHARE_OF_OFFERED_MEMORY = 0.75
# A row group is DuckDB's unit of parallel work. At the default 122,880 rows, most levels would use one thread.
# Only a database with a file takes another size.
_SCRATCH_OPTIONS = "ROW_GROUP_SIZE 8192, RECOVERY_MODE 'no_wal_writes'"
# Scratch tables are never written to that file. They stay in memory, and spill when it runs out.
_SETTINGS_FOR_SCRATCH = {"enable_optimistic_write": "false", "checkpoint_threshold": "1000TB"}
# A run goes straight into the results file, once, without being copied to the log.
_SETTINGS_FOR_SAVING = {
    "enable_optimistic_write": "true",
    "checkpoint_threshold": "1KB",
    "force_compression": "zstd",
    # These take four times as long as writing the doubles, and save a tenth of their room.
    "disabled_compression_methods": "alp,alprd",
}
# The first two cannot estimate an unnest, and would hash its output. The others cost more than they save here.
_OPTIMIZERS_OFF = "join_order,build_side_probe_side,compressed_materialization,join_filter_pushdown"


Setting = str | int


class Table(NamedTuple):
    """A scratch table. In a template it stands for itself, with its row numbers if it has been `numbered`."""

    name: str
    rows: int
    numbering: str = ""
    # A table on Spark has no row numbers.
    is_remote: bool = False

    def numbered(self, column: str, start: int = 0, type_name: str = "INTEGER") -> "Table":
        if self.is_remote:
            return self
        # Unlike row_number(), rowid leaves the statement that filled the table free to use all threads.
        return self._replace(numbering=f"(rowid + {start})::{type_name} AS {column}")

    def slice(self, start: int, rows: int) -> str:
        return f"(SELECT {self.numbering}, * FROM {self.name} WHERE rowid >= {start} AND rowid < {start + rows})"

    def rows_from(self, start: int) -> str:
        return f"(SELECT * FROM {self.name} WHERE rowid >= {start})" if start else self.name

    def __str__(self) -> str:
        return f"(SELECT {self.numbering}, * FROM {self.name})" if self.numbering else self.name


def numbered_batches(count: int) -> list[dict[str, object]]:
    return [{"batch": batch, "batches": count} for batch in range(count)]


class DuckDBEngine:
    words = DUCKDB

    def __init__(self, session: Session, folder: Path, memory_bytes: int, threads: int) -> None:
        self.session = session
        self.folder = folder
        self.memory_bytes = memory_bytes
        self.threads = threads
        self._names: Counter[str] = Counter()
        # The seconds to wait for a source that another program has locked.
        self.wait = SECONDS_A_READER_WAITS
        self._tables: list[str] = []
        self._settings: dict[str, Setting | None] = {"preserve_insertion_order": False}

    @property
    def local(self) -> "DuckDBEngine":
        return self

    def render(self, template: str, /, **values: object) -> str:
        return render(template, w=self.words, **values)

    def create(self, name: str, template: str, /, **values: object) -> Table:
        self._names[name] += 1
        if self._names[name] > 1:
            name = f"{name}_v{self._names[name]}"
        table = self._create(name, self.render(template, **values))
        self._tables.append(table.name)
        return table

    def _create(self, name: str, select: str) -> Table:
        [(rows,)] = self.run(f"CREATE TABLE scratch.main.{name} AS\n{select}")
        return Table(f"scratch.{name}", rows)

    def create_in_batches(
        self, name: str, template: str, batches: Sequence[Mapping[str, object]], /, **values: object
    ) -> Iterator[Table]:
        """Fill a table by running a template with each batch's own values, and show it after each batch."""
        table = self.create(name, template, **batches[0], **values)
        yield table
        for batch in batches[1:]:
            [(rows,)] = self.run(f"INSERT INTO {table.name}\n{self.render(template, **batch, **values)}")
            table = table._replace(rows=table.rows + rows)
            yield table

    def rows(self, template: str, /, **values: object) -> list[Row]:
        return self.run(self.render(template, **values))

    def row(self, template: str, /, **values: object) -> Row:
        [only] = self.rows(template, **values)
        return only

    def drop(self, table: Table) -> None:
        self._drop([table.name])

    def _drop(self, names: list[str]) -> None:
        self.session.run(";\n".join(f"DROP TABLE IF EXISTS {name}" for name in names))

    def columns(self, relation: str) -> dict[str, str]:
        return self.session.columns(relation)

    def interrupt(self) -> None:
        self.session.connection.interrupt()

    @contextmanager
    def dropping_tables(self) -> Iterator[list[Table]]:
        """The tables that the block makes are dropped after it, but for those that it puts in the list."""
        before = len(self._tables)
        kept: list[Table] = []
        yield kept
        names = [table.name for table in kept]
        if unwanted := [name for name in self._tables[before:] if name not in names]:
            self._drop(unwanted)
        self._tables[before:] = names

    def run(self, sql: str) -> list[Row]:
        try:
            return self.session.run(sql)
        except duckdb.Error as error:
            is_out_of_memory = isinstance(error, duckdb.OutOfMemoryException)
            is_our_file = isinstance(error, duckdb.IOException) and str(self.folder) in str(error)
            if is_our_file or (is_out_of_memory and "failed to offload" in str(error)):
                raise self._no_room(cause(error).split(". ")[0]) from error
            if is_out_of_memory:
                raise MemoryLimitError(
                    f"The run does not fit in {self.memory_bytes / 1e6:,.0f} MB of memory. "
                    "Raise --memory-limit, lower --threads, or raise --min-support."
                ) from error
            raise

    @contextmanager
    def scratch_file(self, suffix: str) -> Iterator[Path]:
        """The path of a new file, for the block to write."""
        self._names[suffix] += 1
        try:
            yield self.folder / f"file{self._names[suffix]}{suffix}"
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise self._no_room(str(error.strerror)) from error
            raise

    def through_file(self, select: str, borrowed: Session | None = None) -> str:
        """A relation of the same rows for another DuckDB instance. They are the engine's, or those of `borrowed`."""
        with self.scratch_file(".parquet") as file:
            (borrowed or self).run(f"COPY (\n{select}\n) TO {literal(file)} (FORMAT parquet)")
        return f"read_parquet({literal(file)}, hive_partitioning = false)"

    def _no_room(self, reason: str) -> LimitError:
        return LimitError(
            f"No room for scratch files in {self.folder.parent}. Name a larger disk with --temp-dir, "
            f"or raise --memory-limit. {reason}"
        )

    def fork(self) -> "DuckDBEngine":
        """The same scratch tables through a connection of its own, for another thread."""
        forked = copy(self)
        forked.session = Session(self.session.connection.cursor(), self.session.show_sql)
        forked._tables = []
        return forked

    def join(self, forked: "DuckDBEngine") -> None:
        """Take over the tables of a fork whose thread has ended."""
        self._tables += forked._tables
        forked.session.connection.close()

    def configure(self, settings: Mapping[str, Setting | None]) -> None:
        """None stands for DuckDB's default."""
        changes = {name: value for name, value in settings.items() if value != self._settings.get(name)}
        if changes:
            self.run(
                ";\n".join(
                    f"RESET {name}" if value is None else f"SET {name} = {literal(value)}"
                    for name, value in changes.items()
                )
            )
        self._settings = {**self._settings, **changes}

    @contextmanager
    def configured(self, **settings: Setting) -> Iterator[None]:
        """Settings for the length of the block, however it ends."""
        before = {name: self._settings.get(name) for name in settings}
        try:
            self.configure(settings)
            yield
        except BaseException:
            # A database that has failed for good refuses this too, which must not hide the cause.
            with suppress(duckdb.Error):
                self.configure(before)
            raise
        self.configure(before)

    def joining_as_written(self) -> AbstractContextManager[None]:
        """Joins run in the order of the text, and hash their right side. Not for a user's SQL."""
        return self.configured(disabled_optimizers=_OPTIMIZERS_OFF)

    def counting_in_array(self, cells: int) -> AbstractContextManager[None]:
        """A GROUP BY whose keys are provably below `cells` indexes an array in place of a hash table."""
        return self.configured(perfect_ht_threshold=cells.bit_length() + 1)

    def in_order(self, is_wanted: bool = True) -> AbstractContextManager[None]:
        """New tables keep the order of their input, at some cost in time and memory."""
        return self.configured(**{"preserve_insertion_order": True} if is_wanted else {})

    def saving(self, may_delete: bool = False) -> AbstractContextManager[None]:
        """For writing to a results file. These settings would write a new scratch table to disk too."""
        # Merging what is left of earlier rows takes time, and is what frees the room of deleted runs.
        return self.configured(**_SETTINGS_FOR_SAVING, **{} if may_delete else {"max_vacuum_tasks": 0})


Engine = DuckDBEngine


@contextmanager
def open_engine(
    memory_bytes: int | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: ShowSql | None = None,
) -> Iterator[DuckDBEngine]:
    load_in_background()
    with (
        scratch_folder(temp_dir) as folder,
        _closed_after(connect(temp_directory=str(folder / "spill"), preserve_insertion_order=False)) as connection,
    ):
        session = Session(connection, show_sql)
        # DuckDB reads a container's limits from its cgroup.
        [(offered_memory, cores)] = session.run("SELECT current_setting('memory_limit'), current_setting('threads')")
        memory_bytes = memory_bytes or int(parse_bytes(offered_memory) * _SHARE_OF_OFFERED_MEMORY)
        engine = DuckDBEngine(session, folder, memory_bytes, threads or cores)
        engine.configure({"memory_limit": f"{memory_bytes}B", "threads": engine.threads, **_SETTINGS_FOR_SCRATCH})
        # Both would come from the machine.
        engine.run("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'")
        engine.run(f"ATTACH {literal(folder / 'scratch.duckdb')} AS scratch ({_SCRATCH_OPTIONS})")
        yield engine


@contextmanager
def _closed_after(connection: duckdb.DuckDBPyConnection) -> Iterator[duckdb.DuckDBPyConnection]:
    try:
        yield connection
    finally:
        if lifetime.abandoned is not None:
            lifetime.abandoned.append(connection)
        else:
            # Closing would otherwise write every scratch table to the file that is about to be removed.
            with suppress(duckdb.Error):
                connection.execute("PRAGMA disable_checkpoint_on_shutdown")
            connection.close()
