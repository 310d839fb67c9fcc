"""Finds the few baskets that hold most of the combinations, and tries the run without them."""

import math
from collections.abc import Callable, Mapping
from itertools import accumulate, takewhile
from typing import NamedTuple

from basketql.common.errors import LimitError
from basketql.common.wording import counted, percent, round_numbers
from basketql.db.engine import where
from basketql.encode.baskets import Baskets

_MOST_TRIALS = 3


class LargeBaskets(NamedTuple):
    """`sizes` are values for --max-basket-size, from the one that leaves out just those few."""

    finding: str
    sizes: list[int]


def find_large_baskets(baskets: Baskets, min_count: int) -> LargeBaskets | None:
    items_alone = f"(SELECT basket_id, {baskets.item_codes} AS codes FROM {baskets.relation})"
    sizes = baskets.item_sizes()
    total = baskets.basket_count
    median = percentile(sizes, 50)
    few = max(total / 20, min(2 * min_count, total / 3))
    for limit in map(int, round_numbers(1)):
        large = {size: number for size, number in sizes.items() if size > limit}
        if limit >= 2 * median and sum(large.values()) <= few:
            break
    if 2 * _triples(large) <= _triples(sizes):
        return None
    basket_id, size = baskets.engine.row("encode/largest_basket", baskets=items_alone)
    lower = [int(size) for size in takewhile(lambda size: size <= limit, round_numbers(1)) if size >= 2 * median]
    return LargeBaskets(
        f"A few large baskets are the likely cause: {counted(sum(large.values()), 'basket')} of more than "
        f"{limit} items make {percent(_triples(large) / _triples(sizes))} of all combinations of three items. "
        f'The largest is "{basket_id}", with {size:,}.',
        lower[::-1],
    )


def large_baskets_remedy(baskets: Baskets, min_count: int, attempt: Callable[[Baskets], object]) -> str:
    """`attempt` mines other baskets, and raises a LimitError if they are not sure to fit."""
    if not (large := find_large_baskets(baskets, min_count)):
        return ""
    for size in large.sizes[:_MOST_TRIALS]:
        kept = where(baskets.relation, f"{baskets.item_size} <= {size}")
        with baskets.engine.dropping_tables():
            try:
                attempt(baskets.recounted(kept))
            except LimitError:
                continue
        return f"{large.finding} The run fits with --max-basket-size {size}."
    return large.finding


def percentile(sizes: Mapping[int, int], share: int) -> int:
    total = sum(sizes.values())
    return next(
        size for size, so_far in zip(sizes, accumulate(sizes.values()), strict=True) if so_far * 100 >= share * total
    )


def _triples(baskets_by_size: Mapping[int, int]) -> int:
    return sum(baskets * math.comb(size, 3) for size, baskets in baskets_by_size.items())
