"""Estimates which baskets are cheaper as bitmaps of single items than joined to themselves.

Joining costs the square of a basket's size, and a block of bitmaps the same whatever it holds. So bitmaps pay for the
largest baskets, which come first.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from basketql.count.plan import Plan, affordable_cells
from basketql.encode.frequent import Frequent

# Nanoseconds on one core. Only their ratios matter.
_CELL = 6
_PAIR_INTO_ARRAY = 14
_PAIR_INTO_WORD = 30
_LINE_INTO_ITEM_WORD = 25
_LINE_INTO_PLACE = 200
_JOINED_ROW, _JOINED_WORD = 15, 4.5
_STORED_ROW = 250
_STATEMENT = 5e6


class PairStatistics(NamedTuple):
    """Of the frequent pairs that have a sibling."""

    pairs: int
    candidates: int
    # The mean count of a candidate's first item.
    first_item_baskets: float


def counted_blocks(frequent: Frequent, plan: Plan) -> int | None:
    """None where an array with a cell for each pair is too large, or would stay nearly empty."""
    cells = 2 ** (frequent.items.rows**2).bit_length()
    if cells > affordable_cells(frequent) or cells * _CELL > frequent.pair_occurrences * _PAIR_INTO_ARRAY + _STATEMENT:
        return None
    return _blocks_that_pay(
        frequent,
        plan,
        lambda size: math.comb(size, 2) * _PAIR_INTO_ARRAY - size * _LINE_INTO_ITEM_WORD,
        math.comb(frequent.items.rows, 2) * _joined_block(plan),
    )


def shared_blocks(frequent: Frequent, plan: Plan, found: PairStatistics) -> int:
    """Later levels pay for a shared block, of which an itemset's first item has only some of the baskets."""
    lines = sum(size * baskets for size, baskets in frequent.sizes.items())
    later = found.candidates * 5 * _joined_block(plan)

    def saved(size: int) -> float:
        has_first_item = min(found.first_item_baskets * size / lines, 1)
        words = math.comb(size, 2) * _PAIR_INTO_WORD + size * (_LINE_INTO_PLACE - _LINE_INTO_ITEM_WORD)
        return words + later * has_first_item / plan.block_baskets

    blocks = _blocks_that_pay(frequent, plan, saved, found.pairs * _STORED_ROW + later)
    return min(blocks, plan.bitmap_rows // (2 * found.pairs))


def _joined_block(plan: Plan) -> float:
    return _JOINED_ROW + _JOINED_WORD * plan.block_words


def _blocks_that_pay(frequent: Frequent, plan: Plan, saved_by_basket: Callable[[int], float], block_cost: float) -> int:
    every = math.ceil(frequent.baskets.rows / plan.block_baskets)

    def gain(blocks: int) -> float:
        room, saved = blocks * plan.block_baskets, 0.0
        for size, baskets in frequent.sizes.items():
            saved += min(baskets, room) * saved_by_basket(size)
            room = max(room - baskets, 0)
        return saved - blocks * block_cost - _STATEMENT * (0 < blocks < every)

    paying = sum(n for size, n in frequent.sizes.items() if saved_by_basket(size) * plan.block_baskets > block_cost)
    whole = paying // plan.block_baskets
    return max((0, whole, min(whole + 1, every), every), key=gain)
