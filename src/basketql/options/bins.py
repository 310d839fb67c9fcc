"""What --bins takes: a number of ranges, and the edges of single columns."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.options.values import names_of, whole_number

DEFAULT_BINS = 4
_MOST_BINS, _MOST_EDGES = 1_000, 100


class Bins(NamedTuple):
    number: int
    edges: dict[str, list[float]]


def checked_bins(name: str, value: object) -> int | list[str] | None:
    """A number alone stays a number, as runs have stored it."""
    if isinstance(value, Mapping):
        value = [f"{column}={','.join(names_of(edges))}" for column, edges in value.items()]
    parts = names_of(value)
    bins = parse_bins(parts)
    return parts if bins.edges else bins.number if parts else None


def parse_bins(value: object) -> Bins:
    numbers, edges = [], {}
    for part in names_of(value):
        column, is_edges, listed = (text.strip() for text in part.rpartition("="))
        if not is_edges and listed.isdecimal():
            numbers.append(whole_number("bins", int(listed), least=0, most=_MOST_BINS))
        elif column and column not in edges:
            edges[column] = _edges(part, listed)
        elif column:
            raise InputError(f'--bins gives the edges of "{column}" twice.')
        else:
            raise InputError(f"--bins must be a whole number, or a column's edges such as age=18,40,60, not {part!r}.")
    if len(numbers) > 1:
        raise InputError("--bins may have one number of ranges. Give edges as age=18,40,60.")
    return Bins(numbers[0] if numbers else DEFAULT_BINS, edges)


def _edges(part: str, listed: str) -> list[float]:
    try:
        edges = [float(edge) for edge in listed.split(",")]
    except ValueError:
        edges = [math.nan]
    if len(edges) > _MOST_EDGES or not all(map(math.isfinite, edges)) or any(a >= b for a, b in pairwise(edges)):
        raise InputError(f"--bins {part} must list up to {_MOST_EDGES} rising numbers, like age=18,40.5,60.")
    return edges
