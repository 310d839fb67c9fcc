"""Rows from text files. SQL sees numbers and dates as such, while ids and items stay spelled as in the file."""

from collections.abc import Collection, Mapping, Sequence

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import fragment, identifier, literal
from basketql.db.templates import relation
from basketql.options.source import RECORD_LAYOUTS, Pick, SourceOptions
from basketql.options.values import names_of
from basketql.read.column_names import distinct_names, find_column, mentions, usual_column
from basketql.read.layout.columns import try_options
from basketql.read.layout.hints import hinting
from basketql.read.readers.relation import Relation, fault_in, name_source, source_errors
from basketql.read.source import Source, bad_expression, bad_where, check_is_sql
from basketql.read.text.cell_types import CellType, Column, find_types, with_types
from basketql.read.text.cells import read_cells, read_ragged_cells
from basketql.read.text.files import TextFile
from basketql.read.text.header import read_head


def open_text(engine: DuckDBEngine, files: Sequence[TextFile], options: SourceOptions, description: str) -> Source:
    def attempt(other: SourceOptions) -> None:
        try_options(Text(engine, files, other, description), other)

    with hinting(options, attempt, is_file=not options.query):
        text = Text(engine, files, options, description)
        return text if options.query is None else QueryOnText(text, options.query)


class Text(Source):
    engine: DuckDBEngine

    is_text = True

    def __init__(
        self, engine: DuckDBEngine, files: Sequence[TextFile], options: SourceOptions, description: str
    ) -> None:
        super().__init__(engine, options, description)
        self.heads = {file: read_head(file, options) for file in files}
        self.head = self.heads[files[0]]
        for file, head in self.heads.items():
            if sorted(map(str.casefold, head.columns)) != sorted(map(str.casefold, self.head.columns)):
                raise InputError(f"{file.name} has other columns than {files[0].name}: {', '.join(head.columns)}.")
        self.has_semicolons = self.head.separator == ";"
        self.may_have_title = self.head.may_have_title
        self.columns = dict.fromkeys(self.head.columns, "VARCHAR")
        self.folder_keys = [key for key, _ in files[0].keys if not find_column(self.columns, key)]
        self.columns |= dict.fromkeys(self.folder_keys, "VARCHAR")
        # A basket's cells beyond the named columns.
        self.rest = distinct_names([*self.columns, "more_items" if self.head.has_header else "items"])[-1]
        if options.layout == "baskets":
            self.columns[self.rest] = "VARCHAR[]"

    def read_sample(self) -> Sequence[Sequence[str]]:
        if not self.folder_keys:
            return self.head.rows
        values, width = dict(next(iter(self.heads)).keys), len(self.head.columns)
        return [
            [*[*row, *[""] * width][:width], *(values[key] or "" for key in self.folder_keys)] for row in self.head.rows
        ]

    def with_options(self, options: SourceOptions) -> Source:
        return self if options == self.options else Text(self.engine, list(self.heads), options, self.description)

    def check_no_cell_is_lost(self, used: Collection[str]) -> None:
        for file, head in self.heads.items():
            names = [*head.columns, self.rest]
            for row, column, message in file.lost_cells:
                if row >= head.head_lines and names[min(column, len(names) - 1)] in used:
                    raise InputError(message)

    def read(self, wanted: Collection[str], ids: Collection[str | None], only_items: Collection[str] = ()) -> str:
        """Columns that are not wanted stay, empty, so that a mistyped name is answered with all the file's names."""
        # Items are trimmed later, once for each spelling.
        exact = {name for name in self.columns if (self.options.exact_items or name in only_items) and name not in ids}
        if self.options.layout == "baskets":
            wanted = self.columns
            tables = [str(read_ragged_cells(self.engine, *file, self.rest, exact)) for file in self.heads.items()]
        else:
            wanted = dict.fromkeys(name for name in self.columns if name in wanted) or self.columns
            own = [name for name in wanted if name not in self.folder_keys] or self.head.columns
            tables = [
                self._with_keys(file, read_cells(self.engine, file, head, own, exact))
                for file, head in self.heads.items()
            ]
        names = ", ".join(("" if name in wanted else "NULL::VARCHAR AS ") + identifier(name) for name in self.columns)
        self.cells = f"({' UNION ALL '.join(f'SELECT {names} FROM {table}' for table in tables)})"
        return self.cells

    def _with_keys(self, file: TextFile, cells: object) -> str:
        keys = "".join(f", {literal(dict(file.keys)[key])}::VARCHAR AS {identifier(key)}" for key in self.folder_keys)
        return f"(SELECT *{keys} FROM {cells})" if keys else str(cells)

    def mentioned(self, sql: str) -> list[str]:
        return [name for name in self.columns if mentions(sql, name)] if sql.strip() else []

    def check_expression(self, pick: Pick) -> None:
        """The columns' types are not known yet, so each stands for a NULL."""
        columns = ", ".join(f"NULL AS {identifier(name)}" for name in self.columns)
        fault = fault_in(self.engine.session, f"SELECT {fragment(pick.name)} FROM (SELECT {columns})")
        if fault and "Referenced column" in fault:
            raise bad_expression(self, pick, fault)

    def select(self, picks: Mapping[str, Pick]) -> str:
        computed = [pick for pick in picks.values() if pick.name not in self.columns]
        for pick in computed:
            check_is_sql(self, pick)
        mentioned = self.mentioned(" ".join([self.options.where or "", *(pick.name for pick in computed)]))
        wanted = {*(pick.name for pick in picks.values()), *mentioned, usual_column(self.columns, "quantity") or ""}
        self.check_no_cell_is_lost({*(pick.name for pick in picks.values() if pick.option != "other"), *mentioned})
        ids = [pick.name for pick in picks.values() if pick.option == "basket"]
        are_trimmed_later = "item" in picks or self.options.layout in RECORD_LAYOUTS
        only_items = {pick.name for pick in picks.values() if pick.option == "item" and are_trimmed_later}
        only_items -= set(mentioned)
        cells = self.read(wanted, ids, only_items)

        spelled, evaluated = {}, {}
        for alias, pick in picks.items():
            if pick not in computed:
                spelled[alias] = identifier(pick.name)
            elif pick.is_identity and not fault_in(self.engine.session, f"SELECT {fragment(pick.name)} FROM {cells}"):
                spelled[alias] = fragment(pick.name)
            else:
                evaluated[alias] = fragment(pick.name)
        if not computed and not self.options.where:
            return relation("db/select_columns", relation=cells, expressions=spelled, where=None)
        typed_names = self.mentioned(" ".join([self.options.where or "", *evaluated.values()]))
        hidden = "".join(f", {sql} AS __{alias}" for alias, sql in spelled.items())
        typed = self._typed(f"(SELECT *{hidden} FROM {cells})", find_types(self, cells, typed_names), picks, evaluated)
        expressions = {alias: evaluated.get(alias, f"__{alias}") for alias in picks}
        where = self.options.where and fragment(self.options.where)
        with source_errors(self.description):
            values = {"relation": typed, "expressions": expressions, "where": where}
            return str(self.engine.create("selected", "db/select_columns", **values))

    def _typed(
        self, cells: str, types: Mapping[str, CellType], picks: Mapping[str, Pick], evaluated: Mapping[str, str]
    ) -> str:
        """The cells with as many types as the user's SQL is valid for. It may take a date apart as text."""
        errors = []
        for kept in (types, _without_dates(types), {}):
            typed = with_types(cells, kept)
            if not (error := self._first_error(typed, picks, evaluated)):
                _refuse_doubts(kept)
                return typed
            errors.append(error)
        if not self.engine.count(cells, most=1):
            raise InputError(f"There are no rows in {self.description}.")
        sql = " ".join([self.options.where or "", *evaluated.values()])
        causes = (Column(self, cells, name, name).why_no_number() for name in self.mentioned(sql) if name not in types)
        raise InputError(" ".join([str(errors[0]), *filter(None, causes)]))

    def _first_error(self, typed: str, picks: Mapping[str, Pick], evaluated: Mapping[str, str]) -> InputError | None:
        session, where = self.engine.session, self.options.where
        if where and (fault := fault_in(session, f"SELECT 1 FROM {typed} WHERE {fragment(where)}")):
            return bad_where(self, fault)
        for alias, sql in evaluated.items():
            if fault := fault_in(session, f"SELECT {sql} FROM {typed}"):
                return bad_expression(self, picks[alias], fault)
        return None

    def has_negatives(self, column: str) -> bool:
        is_negative = f"starts_with({identifier(column)}, '-') AND regexp_matches({identifier(column)}, '[1-9]')"
        return bool(self.engine.count(self.cells, is_negative, most=1))


class QueryOnText(Relation):
    is_text = True

    def __init__(self, text: Text, query: str) -> None:
        engine, options = text.engine, text.options
        self.has_semicolons = text.has_semicolons
        self.cells = text.read(text.columns, ids=[find_column(text.columns, name) for name in names_of(options.basket)])
        sql = " ".join([query, options.where or "", *options.named_columns])
        text.check_no_cell_is_lost(text.columns if "*" in query else text.mentioned(sql))
        found = find_types(text, self.cells, text.mentioned(sql))
        types = {name: kind for name, kind in found.items() if not kind.merges_cells}
        for self.types in (types, _without_dates(types), {}, types):
            name_source(engine, with_types(self.cells, self.types), text.description)
            if not fault_in(engine.session, f"SELECT * FROM {fragment(query)}"):
                _refuse_doubts({name: kind for name, kind in self.types.items() if mentions(query, name)})
                break
        super().__init__(engine, options, f"the query on {text.description}", fragment(query))

    def select(self, picks: Mapping[str, Pick]) -> str:
        keys = ", ".join(self.expression(pick) for pick in picks.values() if pick.option in ("basket", "item"))
        if "DOUBLE" in self.engine.session.columns(f"(SELECT {keys} FROM {self.relation})").values():
            spelled = {name: kind for name, kind in self.types.items() if kind.name != "DOUBLE"}
            name_source(self.engine, with_types(self.cells, spelled), self.description)
            if self.fault_in(f"SELECT {keys} FROM {self.relation}"):
                name_source(self.engine, with_types(self.cells, self.types), self.description)
        return super().select(picks)


def _without_dates(types: Mapping[str, CellType]) -> dict[str, CellType]:
    return {name: kind for name, kind in types.items() if kind.is_number}


def _refuse_doubts(types: Mapping[str, CellType]) -> None:
    for kind in types.values():
        if kind.doubt:
            raise InputError(kind.doubt)
