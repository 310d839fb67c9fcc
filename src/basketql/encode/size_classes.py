"""Puts baskets of about one size in a class. The tests of rules compare baskets within each."""

import math
from collections.abc import Mapping, Sequence

from basketql.db.engine import Engine

_GROWTH = 0.25
# Beyond this many baskets, the differences of size within a class would be significant, so classes get narrower.
_BASKETS_AT_FULL_GROWTH = 1_000_000
_SHARE_OF_A_COMMON_SIZE = 0.05


def class_starts(sizes: Mapping[int, int]) -> tuple[int, ...]:
    """The smallest size of each class, given the baskets of each size."""
    total = sum(sizes.values())
    growth, starts = _GROWTH * min(_BASKETS_AT_FULL_GROWTH / max(total, 1), 1) ** 0.25, [0]
    while starts[-1] < max(sizes, default=0):
        starts.append(starts[-1] + max(math.floor(starts[-1] * growth), 1))
    # A common size would outweigh the others in its class, and its baskets would be compared with each other.
    common = [size for size, number in sizes.items() if size and number >= _SHARE_OF_A_COMMON_SIZE * total]
    return tuple(sorted({*starts, *(size + step for size in common for step in (-1, 0, 1))}))


def place_among(engine: Engine, size: str, starts: Sequence[int]) -> str:
    """SQL for the place of a size among `starts`."""
    return engine.render("encode/part_of_size", size=size, starts=starts)
