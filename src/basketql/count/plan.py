"""Chooses the physical plan from statistics of the data. No plan changes a result."""

import math
from typing import NamedTuple

from basketql.db.duckdb_engine import Engine
from basketql.encode.baskets import Frequent

# A word is a HUGEINT without its sign bit, which DuckDB refuses to shift into.
WORD_BITS = 127
SPARK_WORD_BITS = 64
BLOCK_WORDS = (1, 2, 4, 8)
_MOST_SIEVE_CELLS = 2**24
_BYTES_PER_CELL = 9
# A guess. Each of Spark's partitions numbers its own baskets, which makes bitmaps shorter.
_BASKETS_IN_A_PARTITION = 250_000
# About as many groups as fit in a Spark task's quick hash table. Those beyond it take five times as long.
_QUICK_GROUPS = 1_500_000
# The siblings that make a batch's candidates are broadcast, and are at most twice as many.
_CANDIDATES_IN_A_SPARK_JOB = 4_000_000


class Plan(NamedTuple):
    # The counters that sieve out rare pairs before bitmaps are made, or 0 for no sieve.
    sieve_cells: int
    # The words side by side in one row of a bitmap.
    block_words: int
    # The baskets that are turned into bitmaps at a time.
    slice_baskets: int = 100_000
    # A level with more candidates is counted in batches, so that a limit can stop it on the way.
    batch_candidates: int = 10_000_000
    # DuckDB joins by position, and not by hashing, on a key that has up to about a million values.
    range_slots: int = 400_000
    # The most rows of a level's bitmaps that are stored.
    bitmap_rows: int = 10_000_000
    # A few giant baskets would fill every cell of the sieve. It can skip them, and take each to hold every pair.
    skips_giants: bool = False
    word_bits: int = WORD_BITS
    # The pairs' words are kept between counting and making bitmaps, or each step joins the baskets for itself.
    stores_words: bool = True


def choose_plan(engine: Engine, frequent: Frequent) -> Plan:
    skips_giants = 0 < 2 * frequent.giant_baskets <= frequent.min_count
    cells = _sieve_cells(engine, frequent, skips_giants)
    if engine.words.is_spark:
        return _for_spark(frequent, cells, skips_giants)
    words = _block_words(frequent, WORD_BITS)
    # Two levels' bitmaps exist at a time, beside those of the pairs.
    bitmap_rows = engine.memory_bytes // (3 * 16 * (words + 2))
    return Plan(cells, words, bitmap_rows=bitmap_rows, skips_giants=skips_giants)


def _block_words(frequent: Frequent, baskets_per_word: int) -> int:
    long_enough = (words for words in BLOCK_WORDS if words * baskets_per_word >= frequent.typical_baskets)
    return next(long_enough, BLOCK_WORDS[-1])


def _for_spark(frequent: Frequent, sieve_cells: int, skips_giants: bool) -> Plan:
    """Spark cuts its own work into pieces, and counts pairs as quickly as cells while they are few."""
    useful_cells = math.ceil(2.5 * (frequent.most_pairs + 1)) if frequent.possible_pairs > _QUICK_GROUPS else 0
    partitions = max(frequent.baskets.rows // _BASKETS_IN_A_PARTITION, 1)
    endless = dict.fromkeys(("slice_baskets", "range_slots", "bitmap_rows"), 2**62)
    return Plan(
        min(sieve_cells, useful_cells),
        _block_words(frequent, SPARK_WORD_BITS * partitions),
        batch_candidates=_CANDIDATES_IN_A_SPARK_JOB,
        skips_giants=skips_giants,
        word_bits=SPARK_WORD_BITS,
        stores_words=False,
        **endless,
    )


def _sieve_cells(engine: Engine, frequent: Frequent, skips_giants: bool) -> int:
    """Enough cells that most stay below the minimum count. Where no number does, most pairs are frequent anyway."""
    # With this many cells, the average one just reaches the minimum count.
    saturated = frequent.most_pairs + 1
    # Every thread fills an array of its own, and together they get a quarter of the memory.
    affordable = min(engine.memory_bytes // (4 * _BYTES_PER_CELL * (engine.threads + 1)), _MOST_SIEVE_CELLS)
    # DuckDB rounds the array up to a power of two. Rounding the items' stretches takes up to three cells each.
    spare = 3 * frequent.items.rows + 1
    bits = min(math.ceil(math.log2(2.5 * saturated + spare)), affordable.bit_length() - 1)
    cells = min(2**bits - spare, math.comb(frequent.items.rows, 2))
    return (
        max(cells, 1)
        if skips_giants or (frequent.pair_occurrences and cells > 1.4 * saturated and frequent.min_count > 1)
        else 0
    )
