"""Rows that DuckDB can select from: a table, a query, a Parquet or JSON file, or a frame."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import duckdb

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import fragment, identifier
from basketql.db.session import BorrowedSession, Session, cause
from basketql.db.templates import render
from basketql.options.source import Pick, SourceOptions
from basketql.read.readers.nested import fields_of, with_fields
from basketql.read.source import Narrowed, Spelling, SqlSource, sample_rows

# A Parquet file would hold these as doubles.
_WIDE_INTEGERS = ("HUGEINT", "UHUGEINT", "BIGNUM")
_KEYS = {"VARCHAR": """nullif({0} COLLATE "binary", '')""", **dict.fromkeys(("DOUBLE", "FLOAT"), "nullif({0}, 'nan')")}


@contextmanager
def source_errors(description: str) -> Iterator[None]:
    """What DuckDB cannot read or evaluate of a user's source is that source's fault."""
    try:
        yield
    except duckdb.InternalException, duckdb.FatalException:
        raise
    except duckdb.Error as error:
        raise InputError(f"Cannot read {description}: {cause(error)}") from error


def fault_in(session: Session, select: str) -> str | None:
    try:
        session.columns(f"({select})")
    except duckdb.Error as error:
        return cause(error)
    return None


class Relation(SqlSource):
    """`is_stable` says that every scan gives the same rows, and costs little."""

    engine: DuckDBEngine
    # Whether a condition on the time saves reading, and a second scan is cheap.
    can_skip_rows = False

    def __init__(
        self,
        engine: DuckDBEngine,
        options: SourceOptions,
        description: str,
        relation: str,
        session: Session | None = None,
        is_stable: bool = False,
    ) -> None:
        super().__init__(engine, options, description)
        self.relation = relation
        self.session = session or engine.session
        self.is_stable = is_stable
        with source_errors(description):
            self.columns = self.session.columns(relation)
            if any(kind.startswith("STRUCT") for kind in self.columns.values()):
                self.relation = with_fields(self.session, relation, options, description)
                self.columns = self.session.columns(self.relation)

    def fields_of(self, column: str) -> list[str]:
        return fields_of(self.session, self.relation, identifier(column)) if column in self.columns else []

    def fault_in(self, select: str) -> str | None:
        return fault_in(self.session, select)

    def spelling(self, picks: Mapping[str, Pick]) -> Spelling | None:
        if not self.can_skip_rows:
            return None
        self.file_schemas.check(picks, self.options)
        types = self.session.columns(f"({self.selection(picks)})")
        keys = {alias: types[alias] for alias, pick in picks.items() if pick.option == "basket"}
        is_plain = not any(kind.startswith(("TUPLE", "STRUCT", "JSON")) for kind in keys.values())
        if not is_plain or not types["time"].startswith(("DATE", "TIMESTAMP")):
            return None
        return Spelling([_KEYS.get(kind, "{0}").format(alias) for alias, kind in keys.items()])

    def bring(self, rows: Narrowed, picks: Mapping[str, Pick], aliases: Sequence[str]) -> str:
        sql = rows.sql
        with source_errors(self.description):
            if isinstance(self.session, BorrowedSession):
                return self._through_file(sql)
            # An expression may be slow, or random.
            if self.is_stable and not self.options.where and all(pick.name in self.columns for pick in picks.values()):
                return f"(\n{sql}\n)"
            return str(self.engine.copy("selected", f"(\n{sql}\n)"))

    def _through_file(self, sql: str) -> str:
        columns = ", ".join(
            f"{name}::VARCHAR AS {name}" if kind in _WIDE_INTEGERS else _with_named_parts(self.session, sql, name, kind)
            for name, kind in self.session.columns(f"({sql})").items()
        )
        return self.engine.through_file(f"SELECT {columns} FROM (\n{sql}\n)", self.session)

    def read_sample(self) -> Sequence[Sequence[str]]:
        with source_errors(self.description):
            rows = self.session.run(
                f"SELECT COLUMNS(*)::VARCHAR FROM {self.relation} LIMIT {sample_rows(len(self.columns))}"
            )
        return [[cell or "" for cell in row] for row in rows]

    def has_negatives(self, column: str) -> bool:
        name = identifier(column)
        is_negative = f"{name} LIKE '-%'" if self.columns[column] == "VARCHAR" else f"TRY_CAST({name} AS DOUBLE) < 0"
        with source_errors(self.description):
            return bool(
                self.session.run(render("db/count", relation=self.relation, condition=is_negative, most=1))[0][0]
            )


def _with_named_parts(session: Session, sql: str, name: str, kind: str) -> str:
    """Parquet cannot hold a key such as (store, receipt), whose parts have no names."""
    if not kind.startswith("TUPLE") or kind.endswith("]"):
        return name
    parts = range(1, len(session.columns(f"(SELECT unnest({name}) FROM ({sql}))")) + 1)
    return f"struct_pack({', '.join(f'p{n} := struct_extract_at({name}, {n})::VARCHAR' for n in parts)}) AS {name}"


def name_source(engine: DuckDBEngine, relation: str, description: str) -> None:
    """In --query, a data file is called `source`."""
    with source_errors(description):
        engine.run(f"CREATE OR REPLACE TEMPORARY VIEW source AS SELECT * FROM {relation}")


def data_relation(engine: DuckDBEngine, options: SourceOptions, description: str, relation: str) -> Relation:
    """The rows of a file or a frame, or of the query on them."""
    name_source(engine, relation, description)
    if options.query is None:
        return Relation(engine, options, description, "source")
    return Relation(engine, options, f"the query on {description}", fragment(options.query))
