"""Finds the items that an option names."""

from collections.abc import Callable, Sequence
from typing import Any

from basketql.common.errors import InputError
from basketql.db.templates import render

_BY_LABEL = 2


def match_items(run: Callable[[str], list[tuple[Any, ...]]], items: str, name: str) -> list[int]:
    """The ids for a key, an unambiguous label or a pattern, among `items` with an id, an item_key and a label."""
    found = run(render("options/match_items", items=items, name=name))
    keys = list(dict.fromkeys(key for _, key, closeness in found if closeness == _BY_LABEL))
    if len(keys) > 1:
        raise InputError(f'Several items are called "{name}". Use a key: {", ".join(keys)}.')
    return [item_id for item_id, *_ in found]


def the_one_item[Item](name: str, items: Sequence[Item]) -> Item:
    if len(items) > 1:
        raise InputError(f'"{name}" matches {len(items)} items, and a rule is explained for exact sides.')
    return items[0]
