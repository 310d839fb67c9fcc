"""A table of products, whose columns can stand beside those of the lines."""

import os
import re
from contextlib import ExitStack
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.common.files import DATABASE_SUFFIXES, SQLITE_SUFFIXES
from basketql.db.databases import connection_of, looks_like_url
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.db.storage import is_in_storage
from basketql.db.templates import relation
from basketql.options.source import CATALOG_OPTIONS, Pick, SourceOptions
from basketql.read.clean import till
from basketql.read.column_names import find_column, listed, mentions, no_such_column, usual_column
from basketql.read.readers.open import is_from_sqlalchemy, is_text_file, open_source
from basketql.read.readers.relation import source_errors
from basketql.read.source import Source, are_bare_words

_PART_OF_A_PATH = r"[/\\*]|\.(csv|tsv|gz|parquet|jsonl|xlsx)$"


class Catalog(NamedTuple):
    """All of a catalog's columns, as text. It is read first and let go, since it may be in the lines' own database."""

    description: str
    aliases: dict[str, str]
    table: Table
    # The aliases of the options' expressions over its columns, and why others that mention one cannot be evaluated.
    computed: dict[str, str]
    faults: dict[str, InputError]

    def column(self, source: Source, name: str | None) -> str | None:
        """The catalog's column of this name, or its expression, unless the lines have all that it needs."""
        if name is None or find_column(source.columns, name):
            return None
        if name not in self.computed | self.faults:
            return find_column(self.aliases, name)
        own = [column for column in self.aliases if _uses(name, column) and not find_column(source.columns, column)]
        if own and name in self.faults:
            other = [
                column for column in source.columns if _uses(name, column) and not find_column(self.aliases, column)
            ]
            mixed = f'{name} uses "{own[0]}" of {self.description} and "{"".join(other[:1])}" of the lines.'
            raise InputError(f"{mixed} It may use the columns of only one of them.") if other else self.faults[name]
        return name if own else None

    def keys(self, source: Source) -> tuple[str | None, str | None]:
        """The key in the lines, where --item is not that, and the key in the catalog, where it has another name."""
        options = source.options
        key = options.catalog_key and find_column(self.aliases, options.catalog_key)
        if options.catalog_key and not key:
            raise no_such_column(self.aliases, "catalog_key", options.catalog_key, self.description)
        if options.item is not None and not self.column(source, str(options.item)):
            return None, key
        shared = [name for name in source.columns if find_column([key] if key else self.aliases, name)]
        usual = usual_column(source.columns, "item")
        in_lines = shared[0] if len(shared) == 1 and (key or not usual) else usual
        if options.item is not None and not in_lines:
            raise InputError(f"Name the column that {source.description} shares with its catalog with --catalog-key.")
        return in_lines, key


def _is_database(location: object) -> bool:
    name = os.fspath(location) if isinstance(location, str | os.PathLike) else ""
    is_file = name.lower().endswith((*DATABASE_SUFFIXES, *SQLITE_SUFFIXES))
    is_url = looks_like_url(name) and not is_in_storage(name)
    return is_file or is_url or bool(connection_of(location)) or is_from_sqlalchemy(location)


def read_catalog(engine: DuckDBEngine, lines: object, options: SourceOptions) -> Catalog:
    location, table = options.catalog, options.catalog_table
    is_table = isinstance(location, str) and not os.path.exists(location) and not re.search(_PART_OF_A_PATH, location)
    if location is None or (is_table and not table and _is_database(lines)):
        location, table = lines, table or str(location)
    if not table and _is_database(location):
        raise InputError("The catalog is a database. Name its table with --catalog-table.")
    own = SourceOptions(
        table=table,
        header=True,
        encoding=options.encoding if is_text_file(location) else None,
        exact_items=options.exact_items,
    )
    with ExitStack() as stack:
        source = open_source(stack, engine, location, own)
        aliases = {name: f"column_{n}" for n, name in enumerate(source.columns)}
        picks, computed, faults = {alias: Pick("catalog", name) for name, alias in aliases.items()}, {}, {}
        for alias, pick in options.picks.items():
            is_sql = not find_column(aliases, pick.name) and not are_bare_words(pick.name)
            if pick.option in CATALOG_OPTIONS and is_sql and any(_uses(pick.name, column) for column in aliases):
                try:
                    source.check_expression(pick)
                    computed[pick.name], picks[f"computed_{alias}"] = f"computed_{alias}", pick
                except InputError as error:
                    faults[pick.name] = error
        with source_errors(source.description):
            rows = source.select(picks)
            products = engine.create("products", "read/clean/as_text", rows=rows, types=engine.session.columns(rows))
    return Catalog(source.description, aliases, products, computed, faults)


def _uses(sql: str, column: str) -> bool:
    return mentions(re.sub("'[^']*'", "", sql), column)


def join_catalog(source: Source, lines: str, catalog: Catalog, key: str, wanted: dict[str, str]) -> tuple[str, Table]:
    """The lines with the `wanted` columns of their products, by alias, and those products."""
    engine = source.engine
    if not (key_column := find_column(catalog.aliases, key)):
        raise InputError(
            f'{catalog.description} has no column "{key}". Name its key with --catalog-key. '
            f"Its columns are: {listed(catalog.aliases)}."
        )
    columns = {"key": key_column, **wanted}
    named = ", ".join(f"{(catalog.computed | catalog.aliases)[name]} AS {alias}" for alias, name in columns.items())
    values = {"tidies": till.tidies_items(source), "folds_codes": source.options.fold_case}
    keyed = f"(SELECT {named} FROM {catalog.table} WHERE {catalog.aliases[key_column]} <> '')"
    for duplicate, count in engine.rows("read/clean/duplicate_key", products=keyed, **values):
        raise InputError(
            f'{catalog.description} has {count:,} rows with the {key_column} "{duplicate}". A key may have one.'
        )
    products = engine.create("sold_products", "read/clean/catalog_lines", lines=lines, products=keyed, **values)
    if products.rows and not engine.count(products, "is_in_catalog", most=1):
        raise InputError(f'No item of {source.description} is in "{key_column}" of {catalog.description}.')
    return relation("read/clean/with_products", lines=lines, products=products), products
