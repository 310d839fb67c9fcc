"""Finds columns by the names that people give them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from basketql.errors import InputError, nearest
from basketql.settings import option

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
}
# What `load` writes. Its other columns may have usual names too.
_LOADED = {"basket": "basket_id", "item": "item"}


def find_column(columns: Collection[str], name: str) -> str | None:
    if name in columns:
        return name
    return _only([column for column in columns if column.strip().casefold() == name.strip().casefold()])


def usual_column(columns: Collection[str], role: str) -> str | None:
    if role in _LOADED and list(columns)[:2] == list(_LOADED.values()):
        return _LOADED[role]
    for group in _USUAL_NAMES.get(role, ()):
        if found := [column for column in columns if re.sub(r"[\W_]", "", column).casefold() in group.split()]:
            return _only(found)
    return None


def has_usual_names(cells: Collection[str]) -> bool:
    return all(usual_column(cells, role) for role in _LOADED)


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
    likely = next(iter(nearest(name, columns)), None) or usual_column(columns, role)
    advice = f" Try {option(role)} {as_typed(likely)}." if likely else ""
    return InputError(f'{description} has no column "{name}". Its columns are: {listed(columns)}.{advice}{more}')


def as_typed(text: str) -> str:
    """Text as it would be given on a command line."""
    return text if re.fullmatch(r"\w+", text) else repr(text)


def listed(names: Collection[str], most: int = 40) -> str:
    return ", ".join(list(names)[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _only(names: list[str]) -> str | None:
    return names[0] if len(names) == 1 else None
