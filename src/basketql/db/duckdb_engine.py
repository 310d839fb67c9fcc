"""The engine that every run has: a private DuckDB database."""

import errno
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy
from pathlib import Path
from threading import Thread

import duckdb

from basketql.common.errors import LimitError, MemoryLimitError
from basketql.common.files import FilePath
from basketql.db.databases import SECONDS_A_READER_WAITS
from basketql.db.dialects import DUCKDB
from basketql.db.engine import Engine, Rowset, Table
from basketql.db.quoting import literal
from basketql.db.scratch import parse_bytes, scratch_folder
from basketql.db.session import Row, Session, ShowSql, cause, connect
from basketql.db.templates import load_in_background

# DuckDB offers 80% of the machine's or the container's memory, and allocates some more outside its limit.
_SHARE_OF_OFFERED_MEMORY = 0.75
_MOST_CELLS, _BYTES_PER_CELL = 2**24, 9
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
    # The first two take four times as long as writing the doubles, and save a tenth of their room. Trying the third
    # takes a quarter of the time.
    "disabled_compression_methods": "alp,alprd,rle",
}
# The first two cannot estimate an unnest, and would hash its output. The others cost more than they save here.
_OPTIMIZERS_OFF = (
    "join_order,build_side_probe_side,compressed_materialization,join_filter_pushdown,common_subplan,join_elimination,"
    "window_self_join,projection_pullup,partial_aggregate_pushdown,type_pushdown,scalar_fn_pushdown,aggregate_reuse,"
    "projection_placement,self_join_aggregate"
)


Setting = str | int


class DuckDBEngine(Engine):
    dialect = DUCKDB

    def __init__(self, session: Session, folder: Path, memory_bytes: int, threads: int) -> None:
        super().__init__()
        self.local = self
        self.session = session
        self.folder = folder
        self.memory_bytes = memory_bytes
        self.threads = threads
        # The seconds to wait for a source that another program has locked.
        self.wait = SECONDS_A_READER_WAITS
        self._settings: dict[str, Setting | None] = {"preserve_insertion_order": False}

    def columns(self, relation: str) -> dict[str, str]:
        return self.session.columns(relation)

    def send(self, rows: Rowset) -> Rowset:
        return rows

    def gather(self, template: str, /, **values: object) -> Rowset:
        return self.relation(template, **values)

    def batches_for(self, size_in_bytes: int) -> int:
        # DuckDB cannot spill the lists of a GROUP BY.
        return max(math.ceil(size_in_bytes / self.memory_bytes), 1)

    def _create(self, name: str, select: str) -> Table:
        [(rows,)] = self.run(f"CREATE TABLE scratch.main.{name} AS\n{select}")
        return Table(f"scratch.{name}", rows)

    def _drop(self, names: list[str]) -> None:
        self.session.run(";\n".join(f"DROP TABLE IF EXISTS {name}" for name in names))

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
        try:
            yield self.folder / f"{self._names.next('file')}{suffix}"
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

    def fork(self) -> DuckDBEngine:
        """The same scratch tables through a connection of its own, for another thread."""
        forked = copy(self)
        forked.session = Session(self.session.connection.cursor(), self.session.show_sql)
        forked.local, forked._tables = forked, []
        return forked

    def join(self, forked: DuckDBEngine) -> None:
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

    @property
    def most_cells(self) -> int:
        """Every thread fills an array of its own, and together they get a quarter of the memory."""
        return min(self.memory_bytes // (4 * _BYTES_PER_CELL * (self.threads + 1)), _MOST_CELLS)

    def counting_in_array(self, cells: int) -> AbstractContextManager[None]:
        """A GROUP BY whose keys are provably below `cells` indexes an array in place of a hash table."""
        return self.configured(perfect_ht_threshold=cells.bit_length() + 1)

    def copy_counts(self, name: str, rows: object, lines: int) -> Table:
        """The rows of a GROUP BY over `lines`, which may use an array if that is small beside them."""
        with self.counting_in_array(min(self.most_cells, lines) // 4):
            return self.copy(name, rows)

    def in_order(self, is_wanted: bool = True) -> AbstractContextManager[None]:
        """New tables keep the order of their input, at some cost in time and memory."""
        return self.configured(**{"preserve_insertion_order": True} if is_wanted else {})

    def saving(self, may_delete: bool = False) -> AbstractContextManager[None]:
        """For writing to a results file. These settings would write a new scratch table to disk too."""
        # Merging what is left of earlier rows takes time, and is what frees the room of deleted runs.
        return self.configured(**_SETTINGS_FOR_SAVING, **{} if may_delete else {"max_vacuum_tasks": 0})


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
        # Closing would otherwise write every scratch table to the file that is about to be removed.
        with suppress(duckdb.Error):
            connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        # Freeing a large database takes time, which nobody need wait for. Only Windows cannot remove its open files.
        closing = Thread(target=connection.close)
        closing.start()
        if os.name != "posix":
            closing.join()
