"""Finds the basket and the item among a relation's columns, and selects the lines."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import duckdb

from basketql.engines.session import Session, cause
from basketql.errors import InputError, nearest
from basketql.quoting import fragment, identifier
from basketql.sources.options import SourceOptions
from basketql.templates import render

# Spelled without case, spaces or punctuation. Where a group has no column, the next group is tried.
USUAL_NAMES = {
    "basket": [
        "basket basketid order orderid orderno ordernumber invoice invoiceid invoiceno invoicenumber "
        "transaction transactionid tid receipt receiptid receiptno billno cartid"
    ],
    "item": ["item itemid sku productid productcode stockcode product", "itemname productname itemdescription"],
}
# These group fast and survive a Parquet file. Any other type is compared as text.
_NATIVE_TYPES = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UUID"}


class Selection(NamedTuple):
    sql: str
    basket: str
    item: str
    types: tuple[str, str]
    # Reading plain columns twice gives the same lines and costs little. An expression may be slow, or random.
    is_plain: bool


@contextmanager
def reading(description: str) -> Iterator[None]:
    """What DuckDB cannot read or evaluate of a user's source is that source's fault."""
    try:
        yield
    except (duckdb.InternalException, duckdb.FatalException):
        raise
    except duckdb.Error as error:
        raise InputError(f"Cannot read {description}: {cause(error)}") from error


def select_lines(session: Session, relation: str, options: SourceOptions, description: str) -> Selection:
    with reading(description):
        columns = session.columns(relation)
    basket, item = choose_columns(columns, options, description)
    basket_sql, basket_type = _column_or_expression(session, relation, columns, "basket", basket, description)
    item_sql, item_type = _column_or_expression(session, relation, columns, "item", item, description)
    where = options.where and check_where(session, relation, options.where, description)
    sql = render(
        "sources/lines",
        relation=relation,
        basket=basket_sql,
        basket_is_text=basket_type not in _NATIVE_TYPES,
        item=item_sql,
        item_is_text=item_type not in _NATIVE_TYPES,
        where=where,
    )
    return Selection(sql, basket, item, (basket_type, item_type), not where and basket in columns and item in columns)


def check_where(session: Session, relation: str, where: str, description: str) -> str:
    try:
        session.columns(f"(SELECT 1 FROM {relation} WHERE {fragment(where)})")
    except duckdb.Error as error:
        raise InputError(f"--where is not valid SQL over {description}: {cause(error)}") from error
    return fragment(where)


def choose_columns(columns: Collection[str], options: SourceOptions, description: str) -> tuple[str, str]:
    """The basket and the item: each a column's exact name, or the option's text where no column has that name."""
    basket = (
        _usual(columns, "basket") if options.basket is None else find_column(columns, options.basket) or options.basket
    )
    item = _usual(columns, "item") if options.item is None else find_column(columns, options.item) or options.item
    if len(columns) == 2:
        basket = basket or next(column for column in columns if column != item)
        item = item or next(column for column in columns if column != basket)
    if basket is None or item is None:
        missing = " and ".join(f"--{role}" for role, name in (("basket", basket), ("item", item)) if name is None)
        raise InputError(f"Name the columns of {description} with {missing}. Its columns are: {_listed(columns)}.")
    if basket == item:
        raise InputError(
            f'--basket and --item are both "{item}". The columns of {description} are: {_listed(columns)}.'
        )
    return basket, item


def find_column(columns: Collection[str], name: str) -> str | None:
    if name in columns:
        return name
    return _only([column for column in columns if column.strip().casefold() == name.strip().casefold()])


def names_the_columns(cells: Collection[str], options: SourceOptions) -> bool:
    """Whether a row of a file holds the names of the basket and the item, as given or as is usual."""
    given = [find_column(cells, name) for name in (options.basket, options.item) if name]
    return any(given) or all(_usual(cells, role) for role in USUAL_NAMES)


def _usual(columns: Collection[str], role: str) -> str | None:
    for group in USUAL_NAMES[role]:
        if found := [column for column in columns if re.sub(r"[\W_]", "", column).casefold() in group.split()]:
            return _only(found)
    return None


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None


def _column_or_expression(
    session: Session, relation: str, columns: dict[str, str], role: str, name: str, description: str
) -> tuple[str, str]:
    if name in columns:
        sql, type_name = identifier(name), columns[name]
    else:
        # Bare words are a mistyped name. As SQL, a number or `user` would put every line in one basket.
        if re.fullmatch(r"[\w ]+", name) and not re.match(r"\s*case ", name, re.IGNORECASE):
            raise _no_such_column(columns, role, name, description)
        sql = fragment(name)
        try:
            type_name = session.columns(f"(SELECT {sql} AS value FROM {relation})")["value"]
        except duckdb.Error as error:
            if "(" in name:
                raise InputError(f"--{role} is not valid SQL over {description}: {cause(error)}") from error
            raise _no_such_column(columns, role, name, description, f" As SQL it fails too: {cause(error)}") from error
    if type_name.startswith(("TUPLE", "STRUCT")) and not type_name.endswith("]"):
        # A key such as (store, receipt) is missing if any part of it is.
        parts = range(1, len(session.columns(f"(SELECT unnest({sql}) FROM {relation})")) + 1)
        is_whole = " AND ".join(f"struct_extract_at({sql}, {part}) IS NOT NULL" for part in parts)
        sql = f"CASE WHEN {is_whole} THEN {sql} END"
    if role == "item" and type_name.endswith("]"):
        raise InputError(f'--item "{name}" is a list, and a line has one item. Try --item "unnest({name})".')
    return sql, type_name


def _no_such_column(columns: Collection[str], role: str, name: str, description: str, more: str = "") -> InputError:
    likely = next(iter(nearest(name, columns)), None) or _usual(columns, role)
    advice = f" Try --{role} {likely if likely.isidentifier() else repr(likely)}." if likely else ""
    return InputError(f'{description} has no column "{name}". Its columns are: {_listed(columns)}.{advice}{more}')


def _listed(columns: Collection[str], most: int = 40) -> str:
    return ", ".join(list(columns)[:most]) + (f" and {len(columns) - most} more" if len(columns) > most else "")
