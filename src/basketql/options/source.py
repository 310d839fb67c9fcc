"""Which lines to read and how, validated in one place."""

import codecs
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple, TypedDict

from basketql.common.errors import InputError, did_you_mean
from basketql.options.settings import Day, Names, day_of, days_of, names_of, option, whole_number

LAYOUTS = ("lines", "baskets", "onehot", "attributes")
# Each of their columns gives items of its own.
RECORD_LAYOUTS = ("onehot", "attributes")
DEFAULT_BINS = 4
TEXT_OPTIONS = ("separator", "encoding")
_LAYOUTS_OF_OPTION = {
    "item": ("lines", "baskets"),
    "quantity": ("lines",),
    "value": ("lines",),
    "item_separator": ("baskets",),
    "bins": ("attributes",),
}
_SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "space": " "}


class SourceArguments(TypedDict, total=False):
    """The fields of `SourceOptions`, for the functions that take them as keywords."""

    table: str | None
    query: str | None
    where: str | None
    layout: str | None
    basket: Names
    item: str | int | None
    quantity: str | int | None
    item_name: str | int | None
    exclude_item: Names
    fold_case: bool
    exact_items: bool
    header: bool | None
    separator: str | None
    item_separator: str | None
    encoding: str | None
    sheet: str | int | None
    decimal: str | None
    date_format: str | None
    bins: int | None
    time: str | int | None
    since: Day | None
    until: Day | None
    last: str | None
    category: Names
    catalog: Any
    catalog_table: str | None
    catalog_key: str | None


class MiningSourceArguments(SourceArguments, total=False):
    by: str | int | None
    customer: str | int | None
    value: str | int | None


class Pick(NamedTuple):
    """A column, or SQL where no column has that name, and the option that asks for it."""

    option: str
    name: str

    @property
    def is_identity(self) -> bool:
        """Whether it must stay as it is spelled: 007 is not 7. The others are numbers or dates."""
        return self.option not in ("quantity", "value", "time")


@dataclass(frozen=True)
class SourceOptions:
    table: str | None = None
    query: str | None = None
    where: str | None = None
    layout: str | None = None
    basket: Names = None
    item: str | int | None = None
    quantity: str | int | None = None
    item_name: str | int | None = None
    exclude_item: Names = None
    fold_case: bool = False
    exact_items: bool = False
    header: bool | None = None
    separator: str | None = None
    item_separator: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    decimal: str | None = None
    date_format: str | None = None
    bins: int | None = None
    time: str | int | None = None
    since: Day | None = None
    until: Day | None = None
    last: str | None = None
    category: Names = None
    catalog: Any = None
    catalog_table: str | None = None
    catalog_key: str | None = None
    by: str | int | None = None
    customer: str | int | None = None
    value: str | int | None = None

    def __post_init__(self) -> None:
        for first, second in (("table", "query"), ("fold_case", "exact_items"), ("since", "last")):
            if getattr(self, first) and getattr(self, second):
                raise InputError(f"Give {option(first)} or {option(second)}, not both.")
        for name in ("basket", "exclude_item", "category"):
            object.__setattr__(self, name, names_of(getattr(self, name)) or None)
        for name in ("separator", "item_separator"):
            object.__setattr__(self, name, _SEPARATOR_NAMES.get(str(getattr(self, name)).lower(), getattr(self, name)))
        for name in ("table", "query", "where", "layout", "encoding", "date_format", "item_separator"):
            if not isinstance(value := getattr(self, name), str | None):
                raise InputError(f"{option(name)} must be text, not {value!r}.")
        for name, value in vars(self).items():
            if name != "catalog" and any(
                not (text if name.endswith("separator") else text.strip()) for text in names_of(value)
            ):
                raise InputError(f"{option(name)} must be text that is not empty.")
        self._check_values()
        self._check_window()

    def _check_values(self) -> None:
        if self.layout not in (None, *LAYOUTS):
            raise InputError(f"--layout is one of {', '.join(LAYOUTS)}.{did_you_mean(str(self.layout), LAYOUTS)}")
        if self.separator is not None and (len(str(self.separator)) != 1 or self.separator in '"\r\n'):
            raise InputError(f"--separator must be one character, or tab or space, not {self.separator!r}.")
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal must be . or , and not {self.decimal!r}.")
        if self.bins is not None:
            whole_number("bins", self.bins, least=0, most=1000)
        try:
            "".encode(self.text_encoding)
        except LookupError as error:
            raise InputError(
                f'There is no --encoding "{self.encoding}". Usual ones are cp1252, gbk, shift_jis and utf-16.'
            ) from error

    @property
    def text_encoding(self) -> str:
        return codecs.lookup(self.encoding or "utf-8").name.removesuffix("-sig")

    def _check_window(self) -> None:
        if self.time is None and (names := [name for name in ("since", "until", "last") if getattr(self, name)]):
            raise InputError(f"{option(names[0])} needs the column of dates. Name it with --time.")
        if self.catalog_key and not self.has_catalog:
            raise InputError("--catalog-key needs --catalog.")
        since, until = self.first_day, self.last_day
        if since and until and since > until:
            raise InputError(f"--since {since} is after --until {until}.")
        if self.last:
            self.start_of_last(date.max)

    @property
    def first_day(self) -> date | None:
        return None if self.since is None else day_of("since", self.since)

    @property
    def last_day(self) -> date | None:
        return None if self.until is None else day_of("until", self.until)

    def start_of_last(self, until: date) -> date:
        return until - timedelta(min(days_of("last", self.last), until.toordinal()) - 1)

    @property
    def has_catalog(self) -> bool:
        return self.catalog is not None or self.catalog_table is not None

    @property
    def picks(self) -> dict[str, Pick]:
        """The options beside --basket that name a column, by the name that it gets in the lines."""
        single = ("item", "quantity", "item_name", "time", "customer", "by", "value")
        given = {name: Pick(name, str(value)) for name in single if (value := getattr(self, name)) is not None}
        return {
            **{"segment" if name == "by" else name: pick for name, pick in given.items()},
            **{f"category_{n}": Pick("category", name) for n, name in enumerate(names_of(self.category))},
        }

    @property
    def named_columns(self) -> list[str]:
        return [*names_of(self.basket), *(pick.name for pick in self.picks.values())]

    def check_layout(self, layout: str) -> None:
        for name, layouts in _LAYOUTS_OF_OPTION.items():
            if getattr(self, name) is not None and layout not in layouts:
                raise InputError(f"{option(name)} goes with --layout {' or '.join(layouts)}, not {layout}.")

    def refuse(self, names: Iterable[str], because: str) -> None:
        """An option that has no meaning for a source is never ignored."""
        for name in names:
            if (value := getattr(self, name)) is not None and (name, value) != ("header", True):
                raise InputError(f"{because}. Leave out {option('no_header' if name == 'header' else name)}.")
