"""Chooses the physical plan from statistics of the data. No plan changes a result."""

import math
from dataclasses import dataclass

from basketql.engines.duckdb_engine import Engine
from basketql.mining.encode import Frequent

# A HUGEINT's sign bit is left alone: DuckDB refuses to shift into it.
WORD_BITS = 127
BLOCK_WORDS = (1, 2, 4, 8)
_MOST_SIEVE_CELLS = 2**24
_BYTES_PER_CELL = 9


@dataclass(frozen=True)
class Plan:
    # The counters that sieve out rare pairs before bitmaps are made, or 0 for no sieve.
    sieve_cells: int
    block_words: int
    slice_baskets: int = 150_000
    # A level with more candidates is counted in batches, so that a limit can stop it on the way.
    batch_candidates: int = 20_000_000


def choose_plan(engine: Engine, frequent: Frequent) -> Plan:
    block_words = next((words for words in BLOCK_WORDS if words * WORD_BITS >= frequent.typical_baskets), BLOCK_WORDS[-1])
    return Plan(_sieve_cells(engine, frequent), block_words)


def _sieve_cells(engine: Engine, frequent: Frequent) -> int:
    # With this many cells, the average one just reaches the minimum count.
    saturated = frequent.pair_occurrences / frequent.min_count
    # Every thread fills an array of its own, and together they get a quarter of the memory.
    affordable = min(engine.memory_bytes // (4 * _BYTES_PER_CELL * (engine.threads + 1)), _MOST_SIEVE_CELLS)
    # DuckDB rounds the array up to a power of two, so all of that may as well be used.
    bits = min(math.ceil(math.log2(float(__import__("os").environ.get("SF",2)) * saturated + frequent.items.rows + 3)), affordable.bit_length() - 1)
    cells = min(2**bits - frequent.items.rows - 3, math.comb(frequent.items.rows, 2))
    return cells if cells > 1.4 * saturated and frequent.min_count > 1 else 0
