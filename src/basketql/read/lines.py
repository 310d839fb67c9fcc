"""One relation of lines, from the rows of any source in any layout."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from basketql.common.errors import InputError
from basketql.db.engine import Engine, Table
from basketql.options.source import Pick
from basketql.read.clean import till
from basketql.read.column_names import listed, mentions
from basketql.read.days import Window
from basketql.read.layout.columns import Columns, choose_columns, row_indexes, try_options
from basketql.read.layout.fit import records_error
from basketql.read.layout.hints import hinting
from basketql.read.source import MISSING_MARKS, Source
lazy from basketql.read.layout.spread import spread

# These group fast. Any other type is compared as text.
_NATIVE_TYPES = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UUID"}
_EXACT_BITS = {"DOUBLE": 53, "FLOAT": 24}
_OF_BASKETS = {"time", "customer", "segment", "clock"}


# Gets the picks before they are read, and gives the window if the source applies that itself.
Narrow = Callable[[Mapping[str, Pick]], Window | None]


@dataclass
class Lines:
    """`relation` has basket_id, item, a column for each option that names one, and the `carried` columns."""

    relation: str
    source: Source
    layout: str
    columns: Columns
    # The source's names of the carried columns and of the categories, by their names in the relation.
    carried: dict[str, str]
    categories: dict[str, str] = field(default_factory=dict)
    # Where a row is a basket, those rows with their numbers.
    rows: str | None = None
    labels: Table | None = None
    facts: Table | None = None
    window: Window = field(default_factory=Window)
    unsold: till.Unsold = field(default_factory=till.Unsold)
    respelled_items: int = 0
    excluded: int = 0
    without_outcome: int = 0
    records_without_outcome: int = 0
    uncatalogued_items: int = 0
    uncategorized_items: int = 0
    warnings: list[str] = field(default_factory=list)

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


def select_lines(source: Source, given: Mapping[str, Pick], carries_all: bool, narrow: Narrow) -> Lines:
    options = source.options
    layout = options.layout or source.default_layout
    options.check_layout(layout)
    with hinting(options, partial(try_options, source), source.is_text and not options.query):
        return _select_lines(source, layout, choose_columns(source, layout, given), carries_all, narrow)


def _select_lines(source: Source, layout: str, columns: Columns, carries_all: bool, narrow: Narrow) -> Lines:
    engine = source.engine
    if "segment" in columns.others and (clock := _clock(source, columns.others)):
        columns.others["clock"] = clock
    used = {*columns.items, *(columns.basket if len(columns.basket) == 1 else ())}
    carried = {f"other_{n}": name for n, name in enumerate(source.columns) if carries_all and name not in used}
    keys = {f"key_{n}": name for n, name in enumerate(columns.basket)}
    items = {"item": columns.items[0]} if layout == "lines" else {f"cell_{n}": x for n, x in enumerate(columns.items)}
    picks = {
        **{alias: Pick("basket", name) for alias, name in keys.items()},
        **{alias: Pick("item", name) for alias, name in items.items()},
        **columns.others,
        **{alias: Pick("other", name) for alias, name in carried.items()},
    }
    if layout != "lines" and (indexes := row_indexes(source)):
        picks["row_label"] = Pick("other", indexes[0])
    window, twins = Window(), []
    if layout == "lines" and "time" in picks:
        # The column need not travel twice.
        twins = [alias for alias, name in carried.items() if name == picks["time"].name]
        picks = {alias: pick for alias, pick in picks.items() if alias not in twins}
        window = narrow(picks) or window
    rows = source.select(picks)
    for alias in twins:
        rows = f"(SELECT *, time AS {alias} FROM {rows})"
    numbered = None
    if layout != "lines":
        numbered, rows = spread(source, layout, rows, items, keys)
    types = engine.columns(rows)
    name = columns.items[0]
    if types["item"].startswith("STRUCT"):
        raise records_error(source, name)
    if types["item"].endswith("]"):
        way = " Add --layout baskets." * (source.takes_every_option and not columns.others.keys() - _OF_BASKETS)
        raise InputError(f'"{name}" of {source.description} is a list, and a line has one item.{way}')
    _check_floats(source, rows, types, {**keys, **({"item": name} if layout == "lines" else {})})
    relation = engine.render(
        "read/lines",
        rows=rows,
        keys=_key_parts(engine, rows, {alias: types[alias] for alias in keys or ["row_no"]}),
        item_type=types["item"],
        native_types=_NATIVE_TYPES,
        others={alias: types[alias] for alias in (*columns.others, *carried, *["row_no"] * (layout == "onehot"))},
        marks=MISSING_MARKS if source.is_typed_by_hand else (),
        total_rows="marked" if layout != "lines" else source.is_text and "without an item",
    )
    return Lines(
        f"(\n{relation}\n)", source, layout, columns, carried, rows=numbered, window=window, warnings=source.warnings
    )


def _check_floats(source: Source, rows: str, types: Mapping[str, str], names: Mapping[str, str]) -> None:
    for alias, name in names.items():
        if bits := _EXACT_BITS.get(types[alias]):
            is_rounded = f"abs(nullif({alias}, 'nan')) >= {2**bits}"
            if source.engine.count(rows, is_rounded, most=1):
                raise InputError(
                    f'"{name}" of {source.description} is a {types[alias]} with values too long to be exact, so '
                    "different ids have become one. Store it as a whole number or as text."
                )


def _key_parts(engine: Engine, rows: str, types: Mapping[str, str]) -> dict[str, str]:
    """SQL for each part of the basket's key, and its type. An expression such as (store, receipt) has several."""
    parts: dict[str, str] = {}
    for alias, kind in types.items():
        if kind.startswith(("TUPLE", "STRUCT")) and not kind.endswith("]"):
            inner = engine.columns(f"(SELECT unnest({alias}) FROM {rows})").values()
            parts |= {f"struct_extract_at({alias}, {n})": part for n, part in enumerate(inner, start=1)}
        else:
            parts[alias] = kind
    return parts


def _clock(source: Source, picks: Mapping[str, Pick]) -> Pick | None:
    """The one column that --by is made from, if that may be a time."""
    by = picks["segment"].name
    used = [name for name in source.columns if mentions(by, name)]
    if "time" in picks and picks["time"].name in used:
        return picks["time"]
    may_be_time = len(used) == 1 and source.columns[used[0]].startswith(("DATE", "TIMESTAMP", "VARCHAR"))
    return Pick("time", used[0]) if may_be_time or (len(used) == 1 and not source.columns[used[0]]) else None
