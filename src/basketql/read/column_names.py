"""Finds columns by the names that people give them."""

import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

from basketql.common.errors import InputError, nearest
from basketql.options.values import option

# Spelled without case, spaces or punctuation. Where a group has no column, the next group is tried.
_USUAL_NAMES = {
    "basket": [
        "basket basketid basketno order orderid orderno ordernumber invoice invoiceid invoiceno invoicenumber "
        "transaction transactionid transactionno transactionnumber trans transid txnid tid "
        "receipt receiptid receiptno receiptnumber billno cartid"
    ],
    "item": [
        "item itemid itemcode sku productid productcode stockcode product",
        "itemname productname itemdescription",
        "items products skus",
    ],
    "quantity": ["quantity qty units menge anzahl 数量 quantityordered orderquantity orderqty"],
    "customer": [
        " ".join(
            who + ending
            for who in (
                "customer",
                "cust",
                "household",
                "member",
                "client",
                "shopper",
                "loyalty",
                "loyaltycard",
                "user",
            )
            for ending in ("id", "no", "number", "key")
        ),
        "customer household member client shopper kundennummer kunde",
    ],
}
_COLUMN_WORDS = (
    "(?:item|product|good|article|artikel|produkt|sku|basket|cart|order|transaction|purchase|invoice|receipt|bill|"
    "customer|kunde|client|user|member|session|visit|patient|list|set|name|description|column|value|who|what)s?"
    "|of|bought|purchased|ordered|商品|订单"
)
# What `load` writes. Its other columns may have usual names too.
_LOADED = {"basket": "basket_id", "item": "item"}


def find_column(columns: Collection[str], name: str) -> str | None:
    if name in columns:
        return name
    wanted = _evened(name)
    return _only([column for column in columns if _evened(column) == wanted])


def _evened(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def usual_column(columns: Collection[str], role: str) -> str | None:
    if role in _LOADED and list(columns)[:2] == list(_LOADED.values()):
        return _LOADED[role]
    for group in _USUAL_NAMES.get(role, ()):
        if found := [column for column in columns if re.sub(r"[\W_]", "", _evened(column)) in group.split()]:
            return _only(found)
    return None


def has_usual_names(cells: Collection[str]) -> bool:
    return all(usual_column(cells, role) for role in _LOADED)


def is_called_id(name: str) -> bool:
    return bool(re.search(r"[a-z]I[dD]$|(?i:(^|[\W_])(id|no|nr|number|index)\W*$)", name))


def is_row_index(name: str) -> bool:
    """What pandas and R call the row numbers that they write without a name, when they read them back."""
    return bool(re.fullmatch(r"Unnamed: 0(\.\d+)?|\.\.\.1|__index_level_\d+__", name))


def is_column_word(name: str) -> bool:
    """Whether it says what a column holds, and is hardly the name of a product or a person."""
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).casefold())
    return bool(words) and all(re.fullmatch(f"(?:{_COLUMN_WORDS})+", word) for word in words)


def numbered_columns(columns: Iterable[str]) -> list[str]:
    """The largest family such as Item1, Item2, Item3."""
    stems = {name: match[1].casefold() for name in columns if (match := re.fullmatch(r"(\D*)\d+", name))}
    largest = [stem for stem, members in Counter(stems.values()).most_common(1) if members > 1]
    return [name for name, stem in stems.items() if stem in largest]


def mentions(sql: str, column: str) -> bool:
    name = re.escape(column.replace('"', '""'))
    return bool(re.search(rf"(?<!\w){name}(?!\w)", sql, re.IGNORECASE))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Names that a table can have side by side."""
    taken: dict[str, str] = {}
    for number, cell in enumerate(names, start=1):
        name = cell.strip() or f"column{number}"
        while name.casefold() in taken:
            name = f"{name}_{number}"
        taken[name.casefold()] = name
    return list(taken.values())


def no_such_column(columns: Collection[str], role: str, name: str, description: str, more: str = "") -> InputError:
    # A path names what is inside a column, and that column is no answer to it.
    usual, near = usual_column(columns, role), [x for x in nearest(name, columns) if not name.startswith(f"{x}.")]
    likely = usual if usual in near or not near else near[0] if len(near) == 1 and not usual else None
    # These two are repeated to add a column, and not to replace one.
    in_place = " in its place" * (role in ("basket", "category"))
    advice = f" Try {option(role)} {as_typed(likely)}{in_place}." if likely else ""
    return InputError(f'{description} has no column "{name}". Its columns are: {listed(columns)}.{advice}{more}')


def as_typed(text: str) -> str:
    """Text as it would be given on a command line."""
    return text if re.fullmatch(r"\w+", text) else shlex.quote(text)


def listed(names: Collection[str], most: int = 40) -> str:
    return ", ".join(list(names)[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None
