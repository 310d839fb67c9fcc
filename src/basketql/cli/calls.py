"""Passes a command's parameters on to its Python twin."""

from collections.abc import Callable
from typing import Any, TypeVar

from basketql.cli.progress import progress_display

Result = TypeVar("Result")


def call_with_progress(function: Callable[..., Result], parameters: dict[str, Any]) -> Result:
    arguments = parameters | parameters.get("reading", {})
    show_sql = arguments.pop("show_sql", False)
    arguments.pop("json", None)
    arguments.pop("reading", None)
    with progress_display(show_sql) as display:
        return function(**arguments, show_sql=show_sql and display.show_sql, progress=display.show_step)
