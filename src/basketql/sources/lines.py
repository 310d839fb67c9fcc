"""Makes one relation of lines from any source, stage by stage."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from basketql.engines.duckdb_engine import Engine, Table
from basketql.errors import InputError
from basketql.settings import names_of
from basketql.sources import till
from basketql.sources.columns import Columns, choose_columns
from basketql.sources.names import as_typed, find_column, listed, mentions, usual_column
from basketql.sources.open import open_source
from basketql.sources.options import RECORD_LAYOUTS, SourceOptions
from basketql.sources.relation import reading
from basketql.sources.source import Pick, Source
from basketql.templates import render

# These group fast. Any other type is compared as text.
_NATIVE_TYPES = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UUID"}


class Lines(NamedTuple):
    """`relation` has basket_id, item, a column for each option that names one, and the `carried` columns."""

    relation: str
    source: Source
    layout: str
    columns: Columns
    # The source's names of the carried columns, by their names in the relation.
    carried: dict[str, str]
    labels: Table | None
    respelled_items: int
    unsold: till.Unsold
    excluded: int
    warnings: list[str]

    @property
    def basket(self) -> str:
        return " + ".join(self.columns.basket) or "row"

    @property
    def item(self) -> str:
        named = [
            name
            for name in self.columns.items
            if not (self.source.is_text and self.source.columns.get(name) == "VARCHAR[]")
        ]
        return listed(named, most=5) or "cell"


@contextmanager
def open_lines(engine: Engine, location: object, options: SourceOptions, carries_all: bool = False) -> Iterator[Lines]:
    """The source is held only while the block runs. With `carries_all`, its other columns come along."""
    # Where a row is a basket, its place in the file is its id.
    has_row_ids = options.layout not in (None, "lines") or isinstance(location, list | tuple)
    with ExitStack() as stack:
        with engine.in_order(has_row_ids):
            source = open_source(stack, engine, location, options)
            stack.enter_context(reading(source.description))
            lines = _select(source, carries_all)
        yield _clean(source, lines)


def _select(source: Source, carries_all: bool) -> Lines:
    engine, options = source.engine, source.options
    layout = options.layout or source.default_layout
    options.check_layout(layout)
    columns = choose_columns(source, layout)
    used = [*columns.items, *(columns.basket if len(columns.basket) == 1 else ())]
    carried = {f"other_{n}": name for n, name in enumerate(source.columns) if carries_all and name not in used}
    keys = {f"key_{n}": name for n, name in enumerate(columns.basket)}
    items = {"item": columns.items[0]} if layout == "lines" else {f"cell_{n}": x for n, x in enumerate(columns.items)}
    picks = {
        **{alias: Pick("basket", name) for alias, name in keys.items()},
        **{alias: Pick("item", name) for alias, name in items.items()},
        **{role: Pick(role, name) for role, name in columns.others.items()},
        **{alias: Pick("other", name) for alias, name in carried.items()},
    }
    rows = source.select(picks)
    if layout != "lines":
        from basketql.sources.layouts import spread

        rows = spread(source, layout, rows, items)
    types = engine.session.columns(rows)
    if types["item"].endswith("]"):
        raise InputError(f'--item "{columns.items[0]}" is a list, and a line has one item. Try --layout baskets.')
    relation = render(
        "sources/lines",
        rows=rows,
        keys=_key_parts(engine, rows, {alias: types[alias] for alias in keys or ["row_no"]}),
        item_type=types["item"],
        native_types=_NATIVE_TYPES,
        others=[*columns.others, *carried],
        has_total_rows=source.is_text and layout == "lines",
    )
    return Lines(f"(\n{relation}\n)", source, layout, columns, carried, None, 0, till.Unsold(), 0, [])


def _key_parts(engine: Engine, rows: str, types: Mapping[str, str]) -> dict[str, str]:
    """SQL for each part of the basket's key, and its type. An expression such as (store, receipt) has several."""
    parts: dict[str, str] = {}
    for alias, kind in types.items():
        if kind.startswith(("TUPLE", "STRUCT")) and not kind.endswith("]"):
            inner = engine.session.columns(f"(SELECT unnest({alias}) FROM {rows})").values()
            parts |= {f"struct_extract_at({alias}, {n})": part for n, part in enumerate(inner, start=1)}
        else:
            parts[alias] = kind
    return parts


def _clean(source: Source, lines: Lines) -> Lines:
    options, relation = source.options, lines.relation
    if till.tidies_items(source):
        relation, respelled = till.respell(source, relation)
        lines = lines._replace(respelled_items=respelled)
    if "item_name" in lines.columns.others:
        lines = lines._replace(labels=till.label_items(source.engine, relation))
    if quantity := lines.columns.others.get("quantity"):
        relation, unsold = till.keep_sold(source, relation, quantity)
        lines = lines._replace(unsold=unsold)
    elif lines.layout == "lines":
        lines.warnings.extend(_unused_quantity(source))
    names = names_of(options.exclude_item)
    if lines.layout in RECORD_LAYOUTS:
        names = [name for name in names if not find_column(source.columns, name)]
    if names:
        relation, excluded, warnings = till.exclude(source, relation, names, lines.labels)
        lines = lines._replace(excluded=excluded, warnings=lines.warnings + warnings)
    return lines._replace(relation=relation)


def _unused_quantity(source: Source) -> Iterator[str]:
    column = usual_column(source.columns, "quantity")
    sql = f"{source.options.where or ''} {source.options.query or ''}"
    if column and not mentions(sql, column) and source.has_negatives(column):
        yield (
            f'"{column}" has negative values, and those lines count as sales. '
            f"Add --quantity {as_typed(column)} to let voids cancel and leave returns out."
        )
