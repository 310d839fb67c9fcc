"""Finds the few baskets that hold most of the combinations, and tries the run without them."""

import math
from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from basketql.common.errors import LimitError
from basketql.common.wording import counted, percent, round_numbers
from basketql.db.duckdb_engine import Engine
from basketql.encode.baskets import Encoded, basket_sizes, narrowed, percentile

_MOST_TRIALS = 3


class LargeBaskets(NamedTuple):
    """`sizes` are values for --max-basket-size, from the one that leaves out just those few."""

    finding: str
    sizes: list[int]


def find_large_baskets(engine: Engine, encoded: Encoded, min_count: int) -> LargeBaskets | None:
    sizes = basket_sizes(engine, encoded._replace(baskets=_with_items_alone(encoded)))
    total = encoded.basket_count
    median = percentile(sizes, 50)
    few = max(total / 20, min(2 * min_count, total / 3))
    for limit in map(int, round_numbers(1)):
        large = {size: baskets for size, baskets in sizes.items() if size > limit}
        if limit >= 2 * median and sum(large.values()) <= few:
            break
    if 2 * _triples(large) <= _triples(sizes):
        return None
    basket_id, size = engine.row("encode/largest_basket", baskets=_with_items_alone(encoded))
    lower = [int(size) for size in takewhile(lambda size: size <= limit, round_numbers(1)) if size >= 2 * median]
    return LargeBaskets(
        f"A few large baskets are the likely cause: {counted(sum(large.values()), 'basket')} of more than "
        f"{limit} items make {percent(_triples(large) / _triples(sizes))} of all combinations of three items. "
        f'The largest is "{basket_id}", with {size:,}.',
        lower[::-1],
    )


def large_baskets_remedy(engine: Engine, encoded: Encoded, min_count: int, attempt: Callable[[Encoded], object]) -> str:
    """`attempt` mines other baskets, and raises a LimitError if they are not sure to fit."""
    if not (large := find_large_baskets(engine, encoded, min_count)):
        return ""
    for size in large.sizes[:_MOST_TRIALS]:
        kept = f"(SELECT * FROM {encoded.baskets} WHERE {engine.words.size}({_item_codes(encoded)}) <= {size})"
        with engine.dropping_tables():
            try:
                attempt(narrowed(engine, encoded, kept))
            except LimitError:
                continue
        return f"{large.finding} The run fits with --max-basket-size {size}."
    return large.finding


def _item_codes(encoded: Encoded) -> str:
    """--max-basket-size does not count categories."""
    return f"list_filter(codes, lambda code: code <= {encoded.last_item_code})" if encoded.ancestors else "codes"


def _with_items_alone(encoded: Encoded) -> str:
    return f"(SELECT basket_id, {_item_codes(encoded)} AS codes FROM {encoded.baskets})"


def _triples(baskets_by_size: Mapping[int, int]) -> int:
    return sum(baskets * math.comb(size, 3) for size, baskets in baskets_by_size.items())
