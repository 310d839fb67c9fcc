"""Estimates which baskets are cheaper as bitmaps of single items than joined to themselves.

Joining costs the square of a basket's size, and a block of bitmaps the same whatever it holds. So bitmaps pay for the
largest baskets, which come first.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from basketql.count.duckdb import WORD_BITS
from basketql.count.plan import Plan
from basketql.encode.frequent import Frequent

# Nanoseconds on one core. Only their ratios matter.
_CELL = 6
_PAIR_INTO_ARRAY = 14
_PAIR_INTO_WORD = 30
_LINE_INTO_ITEM_WORD = 25
_LINE_INTO_PLACE = 200
_JOINED_ROW, _JOINED_WORD = 15, 4.5
_STORED_ROW = 250
# What a merged basket costs in all later levels, beyond what it would unmerged.
_MERGED_ROW = 4_000
_STATEMENT = 5e6
# Real data has about eight itemsets for each one guessed. Each is stored, and makes a few candidates.
_ROWS_FOR_A_GUESSED_ITEMSET = 80
# With fewer, the array's extra statements cost more than it can save.
_FEWEST_PAIRS = 3_000_000
# Counting the pairs first shows whether shared blocks pay. If they do not, its cost is lost.
_SHARE_TO_RISK = 0.15
_FEWEST_BASKETS_TO_MERGE = 100_000


class FoundPairs(NamedTuple):
    """Of the frequent pairs that have a sibling."""

    pairs: int
    candidates: int
    # The mean count of a candidate's first item.
    first_item_baskets: float
    # A low guess at the frequent itemsets of three items or more.
    longer_itemsets: float


def counted_blocks(frequent: Frequent, plan: Plan, stops_at_pairs: bool) -> int | None:
    """None where the pairs are better counted from their words, which later levels need anyway."""
    cells, occurrences = 2 ** (frequent.items.rows**2).bit_length(), frequent.pair_occurrences
    if cells > frequent.engine.local.most_cells or occurrences < max(cells * _CELL / _PAIR_INTO_ARRAY, _FEWEST_PAIRS):
        return None
    gain, blocks = _blocks_that_pay(
        frequent,
        plan,
        lambda size: math.comb(size, 2) * _PAIR_INTO_ARRAY - size * _LINE_INTO_ITEM_WORD,
        math.comb(frequent.items.rows, 2) * _joined_block(plan),
    )
    is_cheap = occurrences * _PAIR_INTO_ARRAY - gain < _SHARE_TO_RISK * _words(frequent)
    return blocks if stops_at_pairs or is_cheap or (blocks and plan.sieve_cells) else None


def shared_blocks(frequent: Frequent, plan: Plan, found: FoundPairs) -> int:
    """Later levels pay for a shared block, of which an itemset's first item has only some of the baskets."""
    if not found.pairs:
        return 0
    lines = frequent.line_count
    later = (found.candidates + found.longer_itemsets * _ROWS_FOR_A_GUESSED_ITEMSET) * _joined_block(plan)

    def saved(size: int) -> float:
        has_first_item = min(found.first_item_baskets * size / lines, 1)
        words = math.comb(size, 2) * _PAIR_INTO_WORD + size * (_LINE_INTO_PLACE - _LINE_INTO_ITEM_WORD)
        return words + later * has_first_item / plan.block_baskets

    _, blocks = _blocks_that_pay(frequent, plan, saved, found.pairs * _STORED_ROW + later)
    return min(blocks, plan.bitmap_rows // (2 * found.pairs))


def most_merged(frequent: Frequent) -> int:
    """The most rows that merged baskets may have to be worth it, or 0 where it is not worth trying."""
    may_pay = frequent.items.rows <= WORD_BITS and frequent.baskets.rows >= _FEWEST_BASKETS_TO_MERGE
    return min(frequent.baskets.rows // 3, _words(frequent) // _MERGED_ROW) * may_pay


def _words(frequent: Frequent) -> int:
    return frequent.pair_occurrences * _PAIR_INTO_WORD + frequent.line_count * _LINE_INTO_PLACE


def _joined_block(plan: Plan) -> float:
    return _JOINED_ROW + _JOINED_WORD * plan.block_words


def _blocks_that_pay(
    frequent: Frequent, plan: Plan, saved_by_basket: Callable[[int], float], block_cost: float
) -> tuple[float, int]:
    """What the best number of first blocks gains, and that number."""
    every = math.ceil(frequent.baskets.rows / plan.block_baskets)

    def gain(blocks: int) -> float:
        room, saved = blocks * plan.block_baskets, 0.0
        for size, baskets in frequent.sizes.items():
            saved += min(baskets, room) * saved_by_basket(size)
            room = max(room - baskets, 0)
        return saved - blocks * block_cost - _STATEMENT * (0 < blocks < every)

    paying = sum(n for size, n in frequent.sizes.items() if saved_by_basket(size) * plan.block_baskets > block_cost)
    whole = paying // plan.block_baskets
    return max((gain(blocks), blocks) for blocks in (0, whole, min(whole + 1, every), every))
