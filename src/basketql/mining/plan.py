"""Chooses the physical plan from statistics of the data. No plan changes a result."""

from dataclasses import dataclass

from basketql.engines.duckdb_engine import Engine
from basketql.mining.encode import Frequent

# A BIGINT's sign bit is left alone: DuckDB refuses to shift into it.
WORD_BITS = 63
BLOCK_WORDS = (1, 4, 8, 16)
# 2 ** 21 counters take 16 MB a thread. Beyond that, clearing and reading the array costs more than hashing.
_MOST_ARRAY_CELLS = 2**21


@dataclass(frozen=True)
class Plan:
    # Count the pairs, then make bitmaps of the frequent ones. Otherwise make bitmaps of all, and count their bits.
    count_pairs_first: bool
    count_in_array: bool
    block_words: int
    # A level with more candidates is counted in batches, so that a limit can stop it on the way.
    batch_candidates: int = 20_000_000


def choose_plan(engine: Engine, frequent: Frequent) -> Plan:
    cells = frequent.items.rows**2
    (typical_baskets,) = engine.row("encode/typical_item", items=frequent.items)
    mean_pair_count = frequent.pair_occurrences / max(frequent.possible_pairs, 1)
    return Plan(
        count_pairs_first=mean_pair_count < 0.7 * frequent.min_count,
        count_in_array=0 < cells < min(_MOST_ARRAY_CELLS, frequent.pair_occurrences),
        block_words=next((words for words in BLOCK_WORDS if words * WORD_BITS >= typical_baskets), BLOCK_WORDS[-1]),
    )
