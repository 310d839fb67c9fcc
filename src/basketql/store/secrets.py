"""Which of a run's settings leave the results file. SQL may hold names, addresses and card numbers."""

import re
from collections.abc import Mapping
from typing import Any

HIDDEN = "(not shown)"
_SQL = ("where", "query")


def is_private(name: str, value: object) -> bool:
    """An option for a column is private where it is SQL with a text or a long number in it."""
    texts = [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]
    is_column = name in ("basket", "item", "item_name", "quantity", "time", "by", "customer", "value", "category")
    return any(name in _SQL or (is_column and re.search(r"""['"$]|\d{5}""", text)) for text in texts)


def shareable(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: HIDDEN if is_private(name, value) else value for name, value in settings.items()}
