"""What every reader gives: rows with named columns, of which the wanted ones can be brought into the engine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from basketql.engines.duckdb_engine import Engine
from basketql.errors import InputError
from basketql.quoting import fragment, identifier
from basketql.settings import option
from basketql.sources.names import no_such_column
from basketql.sources.options import Pick, SourceOptions

SAMPLE_ROWS = 500
# A hint about negative quantities is not worth a second scan of a large table.
ROWS_SEARCHED_FOR_NEGATIVES = 1_000_000


class Source(ABC):
    columns: dict[str, str]
    default_layout = "lines"
    # People type and save text files and workbooks, so their cells have no types and their items are tidied.
    is_text = False
    # Semicolons are a sign of decimal commas.
    has_semicolons = False
    # Without a header, nothing tells a title from a basket of one item.
    may_have_title = False

    def __init__(self, engine: Engine, options: SourceOptions, description: str) -> None:
        self.engine = engine
        self.options = options
        self.description = description

    @abstractmethod
    def select(self, picks: Mapping[str, Pick]) -> str:
        """A relation in the engine with a column for each pick, of the rows that pass --where. Called once."""

    @abstractmethod
    def sample(self) -> Sequence[Sequence[str]]:
        """The first rows, as text."""

    @abstractmethod
    def has_negatives(self, column: str) -> bool:
        """After `select`, whether a usual column of quantities has a value below 0."""


class SqlSource(Source):
    """A source that evaluates --where and expressions itself."""

    relation: str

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

    def condition(self) -> str | None:
        where = self.options.where and fragment(self.options.where)
        if where and (fault := self.fault_in(f"SELECT 1 AS value FROM {self.relation} WHERE {where}")):
            raise bad_where(self, fault)
        return where


def check_is_sql(source: Source, pick: Pick) -> None:
    """Bare words are a mistyped name. As SQL, a number or `user` would put every line in one basket."""
    if re.fullmatch(r"[\w ]+", pick.name) and not re.match(r"\s*case ", pick.name, re.IGNORECASE):
        by_number = source.is_text and pick.name.isdecimal() and source.options.header is None
        more = " Columns go by number with --no-header." if by_number else ""
        raise no_such_column(source.columns, pick.option, pick.name, source.description, more)


def bad_expression(source: Source, pick: Pick, fault: str) -> InputError:
    if "(" in pick.name:
        return InputError(f"{option(pick.option)} is not valid SQL over {source.description}: {fault}")
    return no_such_column(source.columns, pick.option, pick.name, source.description, f" As SQL it fails too: {fault}")


def bad_where(source: Source, fault: str) -> InputError:
    return InputError(f"--where is not valid SQL over {source.description}: {fault}")
