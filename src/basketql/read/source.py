"""What every reader gives: rows with named columns, of which the wanted ones can be brought into the engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from functools import cached_property
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.db.engine import Engine
from basketql.db.quoting import fragment, identifier
from basketql.db.templates import render
from basketql.options.source import Pick, SourceOptions
from basketql.options.values import option
from basketql.read.column_names import listed, no_such_column
from basketql.read.schemas import FileSchemas

# How R, Weka, pandas, SQL clients and spreadsheets write a value that is missing.
MISSING_MARKS = ("NA", "?", "<NA>", "NaN", "nan", "NULL", "null", "\\N", "N/A", "n/a", "#N/A")
SAMPLE_ROWS = 500
_SAMPLE_CELLS = 100_000
# A hint about negative quantities is not worth a second scan of a large table.
ROWS_SEARCHED_FOR_NEGATIVES = 1_000_000


def sample_rows(width: int) -> int:
    """Of a table with thousands of columns, fewer rows say as much."""
    return min(max(_SAMPLE_CELLS // max(width, 1), 60), SAMPLE_ROWS)


class Source(ABC):
    columns: dict[str, str]
    default_layout = "lines"
    # People type and save text files and workbooks, so their cells have no types and their items are tidied.
    is_text = False
    # Semicolons are a sign of decimal commas.
    has_semicolons = False
    # Without a header, nothing tells a title from a basket of one item.
    may_have_title = False
    # The named levels of a frame's index.
    named_index: Sequence[str] = ()
    # Otherwise a message must not suggest a layout or a way to tidy the items, and text is not read as dates.
    takes_every_option = True

    def __init__(self, engine: Engine, options: SourceOptions, description: str) -> None:
        self.engine = engine
        self.options = options
        self.description = description
        self.warnings: list[str] = []

    @abstractmethod
    def select(self, picks: Mapping[str, Pick]) -> str:
        """A relation in the engine with a column for each pick, of the rows that pass --where. Called once."""

    @abstractmethod
    def check_expression(self, pick: Pick) -> None:
        """Raise what `select` would for SQL that names a column that is not there."""

    @abstractmethod
    def read_sample(self) -> Sequence[Sequence[str]]: ...

    @cached_property
    def sample(self) -> Sequence[Sequence[str]]:
        """The first rows, as text."""
        return self.read_sample()

    @property
    def is_typed_by_hand(self) -> bool:
        """Whether its cells are tidied, and not taken exactly as they are spelled."""
        return self.is_text and not self.options.exact_items

    def fields_of(self, column: str) -> list[str]:
        """Those of a column of records."""
        return []

    def with_options(self, options: SourceOptions) -> Source:
        """The same rows, to try other options on their first ones."""
        other = copy(self)
        other.options = options
        return other

    @abstractmethod
    def has_negatives(self, column: str) -> bool:
        """After `select`, whether a usual column of quantities has a value below 0."""


class Spelling(NamedTuple):
    """A source's SQL over its picks: the parts of a basket's key, equal only where basketql takes them to be, and the
    time in UTC. `day` spells a date."""

    keys: Sequence[str]
    time: str = "time"
    day: str = "'{0}'"


class Narrowed(NamedTuple):
    """A SELECT in a source's SQL. It needs no line with a time before `earliest`."""

    sql: str
    earliest: date | None = None


class SqlSource(Source):
    """A source that evaluates --where and expressions itself."""

    relation: str
    file_schemas = FileSchemas({})
    # What `select` reads in place of all rows.
    narrowed: Narrowed | None = None

    def select(self, picks: Mapping[str, Pick]) -> str:
        self.file_schemas.check(picks, self.options)
        return self.bring(self.narrowed or Narrowed(self.selection(picks)), picks, list(picks))

    def selection(self, picks: Mapping[str, Pick]) -> str:
        """A SELECT of the picks, in the source's SQL."""
        expressions = {alias: self.expression(pick) for alias, pick in picks.items()}
        return render("db/select_columns", relation=self.relation, expressions=expressions, where=self.condition())

    @abstractmethod
    def bring(self, rows: Narrowed, picks: Mapping[str, Pick], aliases: Sequence[str]) -> str:
        """The rows, whose columns are `aliases`, as a relation in the engine. They are made from the picks."""

    def spelling(self, picks: Mapping[str, Pick]) -> Spelling | None:
        """None for a source that gains nothing by leaving out lines, or whose times are text."""
        return None

    @abstractmethod
    def fault_in(self, select: str) -> str | None:
        """Why a SELECT is not valid, found without running it."""

    def quote(self, column: str) -> str:
        return identifier(column)

    def expression(self, pick: Pick) -> str:
        if pick.name in self.columns:
            return self.quote(pick.name)
        check_is_sql(self, pick)
        if fault := self.fault_in(f"SELECT {fragment(pick.name)} AS value FROM {self.relation}"):
            raise bad_expression(self, pick, fault)
        return fragment(pick.name)

    def check_expression(self, pick: Pick) -> None:
        self.expression(pick)

    def condition(self) -> str | None:
        where = self.options.where and fragment(self.options.where)
        if where and (fault := self.fault_in(f"SELECT 1 AS value FROM {self.relation} WHERE {where}")):
            raise bad_where(self, fault)
        return where


def are_bare_words(text: str) -> bool:
    return bool(re.fullmatch(r"[\w ]+", text)) and not re.match(r"\s*case ", text, re.IGNORECASE)


def check_is_sql(source: Source, pick: Pick) -> None:
    """Bare words are a mistyped name. As SQL, a number or `user` would put every line in one basket."""
    if are_bare_words(pick.name):
        by_number = source.is_text and pick.name.isdecimal() and source.options.header is None
        if by_number:
            raise InputError(
                f'{source.description} has no column "{pick.name}". Its columns are: {listed(source.columns)}. '
                "Columns go by number only in a file that is read with --no-header."
            )
        raise no_such_column(source.columns, pick.option, pick.name, source.description)


def bad_expression(source: Source, pick: Pick, fault: str) -> InputError:
    if "(" in pick.name:
        return InputError(f"{option(pick.option)} is not valid SQL over {source.description}: {fault}")
    return no_such_column(source.columns, pick.option, pick.name, source.description, f" As SQL it fails too: {fault}")


def bad_where(source: Source, fault: str) -> InputError:
    return InputError(f"--where is not valid SQL over {source.description}: {fault}")
