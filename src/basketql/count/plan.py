"""The physical plan, which each form chooses from statistics of the data. No plan changes a result."""

import math
from typing import NamedTuple

from basketql.encode.frequent import Frequent

BLOCK_WORDS = (1, 2, 4, 8)


class Plan(NamedTuple):
    # The baskets in a word, and the words side by side in one row of a bitmap.
    word_bits: int
    block_words: int
    # The counters that sieve out rare pairs before bitmaps are made, or 0 for no sieve.
    sieve_cells: int = 0
    # A few giant baskets would fill every cell of the sieve. It can skip them, and take each to hold every pair.
    skips_giants: bool = False
    # A level with more candidates is counted in batches, so that a limit can stop it on the way.
    batch_candidates: int = 10_000_000
    # The rest are for DuckDB. The baskets that are turned into bitmaps at a time.
    slice_baskets: int = 100_000
    # DuckDB joins by position, and not by hashing, on a key that has up to about a million values.
    range_slots: int = 400_000
    # The most rows of a level's bitmaps that are stored.
    bitmap_rows: int = 10_000_000
    # Few items need no sieve, as an array has a cell for each pair. The first blocks of baskets may then be counted
    # from bitmaps of single items. None stands for no such array.
    counted_blocks: int | None = None
    # The first blocks that also keep that numbering in every later bitmap. None leaves it to the pairs' counts.
    shared_blocks: int | None = None
    # Equal baskets are merged, and all their blocks shared, if that leaves at most these.
    most_merged: int = 0

    @property
    def block_baskets(self) -> int:
        return self.word_bits * self.block_words

    def blocks_for(self, baskets: int) -> int:
        return baskets // self.block_baskets + 1


def block_words(typical_baskets: float, word_bits: int) -> int:
    return next((words for words in BLOCK_WORDS if words * word_bits >= typical_baskets), BLOCK_WORDS[-1])


def choose_sieve(frequent: Frequent) -> tuple[int, bool]:
    """Enough cells that most stay below the minimum count. Where no number does, most pairs are frequent anyway."""
    skips_giants = 0 < 2 * frequent.giant_baskets <= frequent.min_count
    # With this many cells, the average one just reaches the minimum count.
    saturated = frequent.most_pairs + 1
    # DuckDB rounds the array up to a power of two. Rounding the items' stretches takes up to three cells each.
    spare = 3 * frequent.items.rows + 1
    bits = min(math.ceil(math.log2(2.5 * saturated + spare)), frequent.engine.local.most_cells.bit_length() - 1)
    cells = min(2**bits - spare, math.comb(frequent.items.rows, 2))
    pays = skips_giants or (frequent.pair_occurrences and cells > 1.4 * saturated and frequent.min_count > 1)
    return max(cells, 1) if pays else 0, skips_giants
