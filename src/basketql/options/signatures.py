"""Lets several functions share a long list of keywords."""

from collections.abc import Callable, Collection
from inspect import Parameter, signature
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])


def keywords_of(template: Callable[..., object], but: Collection[str] = ()) -> Callable[[Function], Function]:
    """Show the parameters of `template` in place of a function's `**keywords`, to `help` and to Typer."""

    def spell_out(function: Function) -> Function:
        first, *own = (p for p in signature(function).parameters.values() if p.kind is not Parameter.VAR_KEYWORD)
        shared = [p for name, p in signature(template).parameters.items() if name not in but]
        others = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in (*shared, *own)]
        function.__signature__ = signature(function).replace(parameters=[first, *others])  # type: ignore[attr-defined]
        function.__annotations__ = {p.name: p.annotation for p in (first, *others)}
        return function

    return spell_out
