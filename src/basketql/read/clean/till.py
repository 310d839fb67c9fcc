"""Stages that clean lines: spellings, voids and returns, names, and items to leave out."""

from typing import NamedTuple

from basketql.common.errors import InputError, did_you_mean
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation
from basketql.options.source import Pick
from basketql.read.source import Source
from basketql.read.text.cell_types import Column, is_number, sure_of


class Unsold(NamedTuple):
    """The lines that --quantity leaves out, and the baskets that it leaves empty."""

    voided: int = 0
    returned: int = 0
    without_quantity: int = 0
    baskets: int = 0


def tidies_items(source: Source) -> bool:
    return source.options.fold_case or source.is_typed_by_hand


def respell(source: Source, lines: str, column: str = "item") -> tuple[str, int]:
    """The lines with one spelling for each value of a column, and the number of spellings that were given up."""
    values = {"lines": lines, "column": column}
    changes = source.engine.create(
        "respellings", "read/clean/respellings", **values, folds_codes=source.options.fold_case
    )
    return relation("read/clean/respelled", **values, respellings=changes) if changes.rows else lines, changes.rows


def as_amount(source: Source, lines: str, pick: Pick) -> str:
    """SQL for a quantity or a value as an exact number. In doubles, 0.1 + 0.2 - 0.3 is above 0."""
    amount = pick.option
    kind = source.engine.columns(lines)[amount]
    if kind == "VARCHAR":
        number = sure_of(Column(source, lines, amount, pick.name).as_number(is_sure=True))
        amount, kind = number.of(f"nullif(trim({amount}), '')"), number.name
    if pick.option == "value" and is_number(kind):
        too_large = f"error('--value must be below 10^18, and a line has ' || {amount})"
        amount = f"CASE WHEN abs({amount}::DOUBLE) BETWEEN 1e18 AND 'inf'::DOUBLE THEN {too_large} ELSE {amount} END"
    if not is_number(kind):
        raise InputError(f'--{pick.option} must be a number, and "{pick.name}" of {source.description} is a {kind}.')
    return exactly(amount, kind)


def exactly(number: str, kind: str) -> str:
    decimals = {"DOUBLE": 9, "FLOAT": 5}.get(kind)
    return f"nullif({number}, 'nan')::DECIMAL(30, {decimals})" if decimals else number


def keep_sold(source: Source, lines: str, pick: Pick) -> tuple[str, Unsold]:
    engine = source.engine
    quantity = as_amount(source, lines, pick)
    unsold = engine.create("unsold", "read/clean/unsold", lines=lines, quantity=quantity)
    if not unsold.rows:
        return lines, Unsold()
    sold = str(engine.create("sold", "read/clean/sold", lines=lines, unsold=unsold))
    return sold, Unsold(*engine.row("read/clean/unsold_counts", sold=sold, unsold=unsold))


def label_items(engine: Engine, lines: str) -> Table:
    return engine.create("labels", "read/clean/labels", lines=lines)


def exclude(source: Source, lines: str, names: list[str], labels: Table | None) -> tuple[str, int, list[str]]:
    """The lines with those of the named items left empty, their number, and a warning for each name that is no item."""
    engine = source.engine
    items = engine.create("excludable", "read/clean/items", lines=lines, labels=labels)
    keys: dict[str, int] = {}
    warnings = []
    for name in names:
        found = engine.rows(
            "read/clean/matches",
            items=items,
            name=name,
            tidies=tidies_items(source),
            folds_codes=source.options.fold_case,
        )
        if len(found) > 1:
            raise InputError(f'Several items are called "{name}". Exclude a key: {", ".join(key for key, _ in found)}.')
        if not found:
            known = engine.run(f"SELECT unnest([item_key, label]) FROM {items} ORDER BY lines DESC LIMIT 100000")
            warnings.append(f'--exclude-item "{name}" matches no item.{did_you_mean(name, {row[0] for row in known})}')
        keys.update(found)
    return relation("read/clean/excluded", lines=lines, keys=keys) if keys else lines, sum(keys.values()), warnings
