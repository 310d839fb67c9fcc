"""Which lines to read, and how."""

# Ruff takes a declaration for a shared default, but it makes a dataclass field.
# ruff: noqa: RUF009

import codecs
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from basketql.common.errors import InputError, did_you_mean
from basketql.options import values
from basketql.options.bins import checked_bins
from basketql.options.declaration import DATES, SOURCE_COMMANDS, Group, Need, Options
from basketql.options.values import (
    COLUMN,
    COLUMNS,
    DATE,
    EXPRESSION,
    FLAG,
    NAME,
    SQL,
    Day,
    Names,
    ValueType,
    day_of,
    days_of,
    names_of,
    option,
)

LAYOUTS = ("lines", "baskets", "onehot", "attributes")
# Each of their columns gives items of its own.
RECORD_LAYOUTS = ("onehot", "attributes")
# These may use the columns of a catalog.
CATALOG_OPTIONS = ("item", "item_name", "category")
TEXT_OPTIONS = ("separator", "encoding")
_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "space": " "}


class Pick(NamedTuple):
    """A column, or SQL where no column has that name, and the option that asks for it."""

    option: str
    name: str

    @property
    def is_identity(self) -> bool:
        """Whether it must stay as it is spelled: 007 is not 7. The others are numbers or dates."""
        return self.option not in ("quantity", "value", "time")


def _layout(name: str, value: object) -> object:
    if values.text(name, value) not in LAYOUTS:
        raise InputError(f"--layout is one of {', '.join(LAYOUTS)}.{did_you_mean(str(value), LAYOUTS)}")
    return value


def _any_separator(name: str, value: object) -> object:
    """Unlike other text, it may be white space."""
    if isinstance(value, str) and value.isspace():
        return value
    return _SEPARATOR_NAMES.get(str(values.text(name, value)).lower(), value)


def _cell_separator(name: str, value: object) -> str:
    separator = str(_any_separator(name, value))
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"--separator must be one character, or tab or space, not {value!r}.")
    return separator


@dataclass(frozen=True)
class SourceOptions(Options):
    commands = SOURCE_COMMANDS

    table: str | None = Group.MAIN.option(NAME, "The table or view to read.", spark=True, alternative="query")
    query: str | None = Group.LINES.option(SQL, "A SELECT to read. In it, a data file is called `source`.", spark=True)
    where: str | None = Group.LINES.option(SQL, "Read only the rows that meet this condition.", spark=True)
    layout: str | None = Group.LINES.option(
        ValueType("KIND", _layout),
        "What a row is: lines (the default: one item of a basket), baskets, onehot or attributes.",
        spark=("lines",),
    )
    basket: Names = Group.MAIN.option(
        COLUMNS, "The column or SQL expression that identifies a basket. Repeatable.", spark=True
    )
    item: str | int | None = Group.MAIN.option(
        COLUMN, "The column or SQL expression that identifies an item.", spark=True, layouts=("lines", "baskets")
    )
    quantity: str | int | None = Group.LINES.option(
        COLUMN,
        "Keep an item only if its quantities in the basket add up to more than 0.",
        spark=True,
        layouts=("lines",),
    )
    item_name: str | int | None = Group.ITEMS.option(COLUMN, "Label each item with its commonest name.")
    exclude_item: Names = Group.ITEMS.option(
        values.SOURCE_ITEMS, "Leave out this item, or this column of onehot or attributes. Repeatable."
    )
    fold_case: bool = Group.ITEMS.option(
        FLAG, "Merge all items that differ only in letter case or outer spaces.", alternative="exact_items"
    )
    exact_items: bool = Group.ITEMS.option(FLAG, "Take items exactly as they are spelled.", spark=True)
    header: bool | None = Group.FILES.option(
        FLAG,
        "Whether a file has column names. Without them, columns go by number. Default: yes, but for baskets.",
        default=None,
    )
    separator: str | None = Group.FILES.option(
        ValueType("CHAR", _cell_separator), "What splits a text file's cells. Default: comma, semicolon, tab or pipe."
    )
    item_separator: str | None = Group.ITEMS.option(
        ValueType("TEXT", _any_separator), "What splits the items in one cell of a basket.", layouts=("baskets",)
    )
    encoding: str | None = Group.FILES.option(NAME, "A text file's encoding. Default: UTF-8.")
    sheet: str | int | None = Group.FILES.option(ValueType("NAME|N", values.not_empty), "The sheet of a workbook.")
    decimal: str | None = Group.FILES.option(
        ValueType(".|,"), "The decimal mark, for a file whose numbers can be read in two ways."
    )
    date_format: str | None = Group.FILES.option(
        ValueType("FORMAT", values.text),
        "The format of dates, such as %d/%m/%Y, for a file whose dates can be read in two ways.",
    )
    bins: Names = Group.ITEMS.option(
        ValueType("N|COL=EDGES", checked_bins, is_repeatable=True),
        "How many ranges to cut an attribute's numbers into, by default 4, or one column's edges: age=18,40,60. "
        "0 cuts none. Repeatable.",
        layouts=("attributes",),
    )
    time: str | int | None = Group.DATES.option(
        COLUMN, "The column of dates or times. A basket gets that of its earliest line.", spark=True
    )
    since: Day | None = Group.DATES.option(
        DATE, "Read the baskets from this day on.", spark=True, is_compared=False, needs=DATES, alternative="last"
    )
    until: Day | None = Group.DATES.option(
        DATE, "Read the baskets up to the end of this day.", spark=True, is_compared=False, needs=DATES
    )
    last: str | None = Group.DATES.option(
        ValueType("SPAN", values.not_empty),
        "Read this many days (90d) or weeks (12w), up to --until or the newest basket.",
        spark=True,
        needs=DATES,
    )
    category: Names = Group.ITEMS.option(
        COLUMNS, "Mine this column's values beside the items. Repeatable, from the finest."
    )
    catalog: Any = Group.ITEMS.option(
        ValueType("SOURCE"), "A file or table of products, whose columns --category, --item-name and --item may use."
    )
    catalog_table: str | None = Group.ITEMS.option(NAME, "The table, where the catalog is in a database.")
    catalog_key: str | None = Group.ITEMS.option(
        ValueType("COL", values.not_empty),
        "The catalog's key. Default: the item column's name.",
        needs=Need(("catalog", "catalog_table"), "--catalog"),
    )
    by: str | int | None = Group.DETAILS.option(
        EXPRESSION,
        "Also mine each value of this column or SQL expression as a segment.",
        commands=("mine",),
        spark=True,
    )
    customer: str | int | None = Group.DETAILS.option(
        COLUMN,
        "Count each rule's customers, and split holdout and folds by customer.",
        commands=("mine",),
    )
    value: str | int | None = Group.DETAILS.option(
        EXPRESSION, "A line's total, for each rule's revenue and opportunity.", commands=("mine",), layouts=("lines",)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal must be . or , and not {self.decimal!r}.")
        try:
            "".encode(self.text_encoding)
        except LookupError as error:
            raise InputError(
                f'There is no --encoding "{self.encoding}". Usual ones are cp1252, gbk, shift_jis and utf-16.'
            ) from error
        since, until = self.first_day, self.last_day
        if since and until and since > until:
            raise InputError(f"--since {since} is after --until {until}.")
        if self.last:
            self.start_of_last(date.max)

    @property
    def text_encoding(self) -> str:
        return codecs.lookup(self.encoding or "utf-8").name.removesuffix("-sig")

    @property
    def first_day(self) -> date | None:
        return None if self.since is None else day_of("since", self.since)

    @property
    def last_day(self) -> date | None:
        return None if self.until is None else day_of("until", self.until)

    @property
    def has_window(self) -> bool:
        return bool(self.since or self.until or self.last)

    def start_of_last(self, until: date) -> date:
        return until - timedelta(min(days_of("last", self.last), until.toordinal()) - 1)

    @property
    def has_catalog(self) -> bool:
        return self.catalog is not None or self.catalog_table is not None

    @property
    def picks(self) -> dict[str, Pick]:
        """The options beside --basket that name a column, by the name that it gets in the lines."""
        single = (
            (each.name, value) for each, value in self.given() if each.takes.is_column and not each.takes.is_repeatable
        )
        given = {name: Pick(name, str(value)) for name, value in single}
        return {
            **{"segment" if name == "by" else name: pick for name, pick in given.items()},
            **{f"category_{n}": Pick("category", name) for n, name in enumerate(names_of(self.category))},
        }

    @property
    def named_columns(self) -> list[str]:
        return [*names_of(self.basket), *(pick.name for pick in self.picks.values())]

    def check_layout(self, layout: str) -> None:
        for each, _ in self.given():
            if each.layouts and layout not in each.layouts:
                raise InputError(f"{option(each.name)} goes with --layout {' or '.join(each.layouts)}, not {layout}.")

    def refuse(self, names: Iterable[str], because: str) -> None:
        """An option that has no meaning for a source is never ignored."""
        for name in names:
            if (value := getattr(self, name)) is not None and (name, value) != ("header", True):
                raise InputError(f"{because}. Leave out {option('no_header' if name == 'header' else name)}.")
