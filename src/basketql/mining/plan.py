"""Chooses the physical plan from statistics of the data. No plan changes a result."""

from dataclasses import dataclass
from enum import Enum, auto

from basketql.engines.duckdb_engine import Engine
from basketql.mining.encode import Frequent

# A BIGINT's sign bit is left alone: DuckDB refuses to shift into it.
WORD_BITS = 63
BLOCK_WORDS = (1, 4, 8, 16)
# 2 ** 21 counters take 16 MB a thread. Beyond that, clearing and reading the array costs more than hashing.
_MOST_ARRAY_CELLS = 2**21


class PairCounting(Enum):
    # Most occurrences are of frequent pairs: make the bitmaps of all pairs, and count their bits.
    FROM_BITMAPS = auto()
    # Few items: one counter for each possible pair.
    IN_ARRAY = auto()
    # Many items: counters for the pairs that occur, one first item after another.
    BY_FIRST_ITEM = auto()


@dataclass(frozen=True)
class Plan:
    pair_counting: PairCounting
    block_words: int
    slice_baskets: int = 150_000
    # A level with more candidates is counted in batches, so that a limit can stop it on the way.
    batch_pairs: int = 100_000_000
    batch_candidates: int = 20_000_000


def choose_plan(engine: Engine, frequent: Frequent, needs_bitmaps: bool) -> Plan:
    if frequent.items.rows**2 > _MOST_ARRAY_CELLS:
        pair_counting = PairCounting.BY_FIRST_ITEM
    elif needs_bitmaps and frequent.pair_occurrences >= 0.7 * frequent.min_count * frequent.possible_pairs:
        pair_counting = PairCounting.FROM_BITMAPS
    else:
        pair_counting = PairCounting.IN_ARRAY
    (typical_baskets,) = engine.row("encode/typical_item", items=frequent.items)
    block_words = next((words for words in BLOCK_WORDS if words * WORD_BITS >= typical_baskets), BLOCK_WORDS[-1])
    return Plan(pair_counting, block_words)
