"""The rows of a listing, in whatever form the caller wants them."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from copy import copy
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import duckdb
lazy import pandas
lazy import polars
lazy import pyarrow

from basketql.common.display import Displayed, Lines, Part
from basketql.common.errors import BasketqlError, InputError, did_you_mean
from basketql.common.files import FilePath, open_output
from basketql.common.wording import counted
from basketql.db.databases import Location, stamp_of
from basketql.db.scratch import scratch_folder
from basketql.db.session import Session, connect, spare_session
from basketql.db.templates import render
from basketql.store.store import open_store
from basketql.store.stored_run import StoredRun, inputs_of
from basketql.use.listings import Listing, first_rows, listing_errors
from basketql.use.show.listings import Look
lazy from basketql.use.workbook import MOST_ROWS, write_workbook

FILE_FORMATS = ("csv", "json", "parquet", "xlsx")
_ROWS_SHOWN = 10
_LISTS = ("items", "antecedent", "consequent")


class Rows(Displayed):
    """A listing of a stored run. Each method reads the store and lets go of it, so no lock is kept in between."""

    def __init__(
        self,
        db: Location,
        schema: str,
        listing: Listing,
        look: Look,
        runs: Sequence[StoredRun],
        limit: int | None = None,
        notes: Sequence[str] = (),
        read_files: Sequence[Path] = (),
    ) -> None:
        # What the caller should know about the rows.
        self.notes = list(notes)
        self._db = db if isinstance(db, duckdb.DuckDBPyConnection) else Path(db).expanduser().absolute()
        self._schema = schema
        self._listing = listing
        self.look = look
        self._run_ids = {run.run_uuid: run.run_id for run in runs}
        self._limit = limit
        self._read_files = read_files

    def total(self) -> int:
        """How many rows match, whatever the limit."""
        with self._session() as session:
            return int(session.run(self._listing.total)[0][0])

    def head(self, count: int | None) -> Rows:
        """The first rows of the listing."""
        if count is None or (self._limit is not None and self._limit <= count):
            return self
        rows, with_lists = (first_rows(self._rows(lists), limit=int(count)) for lists in (False, True))
        first = copy(self)
        first._listing, first._limit = self._listing._replace(rows=rows, rows_with_lists=with_lists), count
        return first

    def __len__(self) -> int:
        return self.total() if self._limit is None else min(self.total(), self._limit)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_list())

    def _parts(self) -> list[Part]:
        try:
            first = self.head(_ROWS_SHOWN).to_list(lists=False)
            count = len(self) if len(first) == _ROWS_SHOWN else len(first)
        except BasketqlError as error:
            return [Lines([str(error)])]
        more = f"The first {len(first)} of {counted(count, self.look.noun)}. to_pandas() or to_list() gives them all."
        last = [more] * (count > len(first)) if first else [f"No {self.look.noun}s."]
        return [*([self.look.table(first)] if first else []), Lines([*last, *self.notes])]

    def to_list(self, lists: bool = True) -> list[dict[str, Any]]:
        """A dict for each row. With `lists=False`, here and below, items are text as in the tables."""
        return self._fetch(lists, lambda rows: rows.to_dicts())

    def to_arrow(self, lists: bool = True) -> pyarrow.Table:
        return self._fetch(lists, lambda rows: rows.to_arrow_table())

    def to_pandas(self, lists: bool = True) -> pandas.DataFrame:
        """Items are tuples, so that rows can be grouped, joined and compared by them."""
        frame = self._fetch(lists, lambda rows: rows.df())
        for name in filter(_LISTS.__contains__, frame.columns if lists else ()):
            frame[name] = frame[name].map(tuple, na_action="ignore").astype(object)
        return frame

    def to_polars(self, lists: bool = True) -> polars.DataFrame:
        return self._fetch(lists, polars.DataFrame)

    def write(self, output: FilePath | BinaryIO, format: str | None = None, raw: bool = False) -> None:
        """Write CSV, JSON, Parquet or a workbook to a stream or a file, whose name gives the format by default."""
        if isinstance(output, str | os.PathLike):
            format = format or format_of(output)
        if format not in FILE_FORMATS:
            advice = did_you_mean(format or "", FILE_FORMATS)
            raise InputError(f"Choose --format csv, json, parquet or xlsx for {output}.{advice}")
        if format == "xlsx" and (count := len(self)) > MOST_ROWS:
            raise InputError(f"A sheet holds {MOST_ROWS:,} rows, not {count:,}. Use --limit, --where or CSV.")
        # A file of our own first: a slow reader must not keep the store locked, nor a failure spoil the output.
        with scratch_folder() as folder:
            draft = folder / "rows"
            with closing(connect(temp_directory=str(folder / "spill"))) as own, self._session(Session(own)) as session:
                rows = self._rows(lists=format == "json")
                guarded = format == "csv" and not raw
                texts = (
                    [name for name, kind in session.columns(f"({rows})").items() if kind == "VARCHAR"]
                    if guarded
                    else []
                )
                copied = "parquet" if format == "xlsx" else format
                session.run(render("use/listings/export", rows=rows, format=copied, guarded=texts, file=draft))
            if format == "xlsx":
                draft = _as_workbook(draft)
            with draft.open("rb") as finished:
                if isinstance(output, str | os.PathLike):
                    with self.open_output(output) as file:
                        shutil.copyfileobj(finished, file)
                else:
                    shutil.copyfileobj(finished, output)

    def open_output(self, output: FilePath) -> AbstractContextManager[BinaryIO]:
        with open_store(self._db, self._schema) as store:
            inputs = inputs_of(store, *self._read_files)
        return open_output(output, inputs)

    def _rows(self, lists: bool) -> str:
        return self._listing.rows_with_lists if lists else self._listing.rows

    def _fetch[Result](self, lists: bool, convert: Callable[[duckdb.DuckDBPyRelation], Result]) -> Result:
        sql = self._rows(lists)
        with self._session() as session:
            return session.fetch(sql, lambda connection: convert(connection.sql(sql)))

    @contextmanager
    def _session(self, session: Session | None = None) -> Iterator[Session]:
        if self._listing.stamp and self._listing.stamp == stamp_of(self._db):
            with nullcontext(session) if session else spare_session() as own:
                yield own
            return
        with open_store(self._db, self._schema, session) as store, listing_errors():
            uuids = render("store/runs", schema=store.schema, columns=["run_uuid"])
            stored = store.session.run(uuids) if self._run_ids else []
            for run_uuid, run_id in self._run_ids.items():
                if (run_uuid,) not in stored:
                    raise InputError(f"Run {run_id} has been deleted or replaced since these rows were asked for.")
            yield store.session


def _as_workbook(parquet: Path) -> Path:
    workbook = parquet.with_suffix(".xlsx")
    with closing(connect(temp_directory="")) as connection:
        cursor = connection.execute("FROM read_parquet(?, hive_partitioning = false)", [str(parquet)])
        rows = chain.from_iterable(iter(lambda: cursor.fetchmany(10_000), []))
        write_workbook(workbook, [column[0] for column in cursor.description], rows)
    return workbook


def format_of(output: FilePath) -> str | None:
    suffix = Path(output).suffix.lower().lstrip(".")
    return suffix if suffix in FILE_FORMATS else None
