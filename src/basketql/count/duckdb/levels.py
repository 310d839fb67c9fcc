"""The levels of a search, from the bitmaps of its frequent pairs."""

import math
from collections.abc import Iterator
from itertools import pairwise

from basketql.count.duckdb import WORD_BITS, numbered
from basketql.count.levels import Level, LevelCounter
from basketql.count.plan import Plan, block_words, choose_sieve
from basketql.db.engine import Rowset, Table, Values, numbered_batches, where
from basketql.db.templates import relation


class Levels(LevelCounter):
    """A level's bitmaps are stored if they fit in memory. Making them again is quicker than spilling them."""

    _words: Table
    _pairs: Level
    _pair_bitmaps: Table
    # Conditions on first_slot. Itemsets of different first items never meet, so they are counted a range at a time.
    _ranges: list[str]
    # The newest bitmaps that are stored, with their level, and the levels since.
    _stored: tuple[Table, Level]
    _unstored: list[Level]

    def choose_plan(self) -> Plan:
        words = block_words(self.frequent.typical_baskets, WORD_BITS)
        # Two levels' bitmaps exist at a time, beside those of the pairs.
        bitmap_rows = self.local.memory_bytes // (3 * 16 * (words + 2))
        return Plan(WORD_BITS, words, *choose_sieve(self.frequent), bitmap_rows=bitmap_rows)

    def _first_lines(self, baskets: str, stretches: Table) -> str:
        return relation("count/duckdb/first_lines", baskets=baskets, stretches=stretches, **self.values)

    def _count_pairs(self, sieve: Table | None, first_items: Table | None) -> Values:
        """A slice of the baskets at a time, so that the join's hash table stays in the processor's cache."""
        baskets, size = numbered(self.frequent.baskets), self.plan.slice_baskets
        is_sliced = baskets.rows > size
        starts = self.local.create("starts", "count/duckdb/slices", baskets=baskets, size=size) if is_sliced else None
        slices = []
        for number in range(max(math.ceil(baskets.rows / size), 1)):
            values = {"baskets": baskets.slice(number * size, size), "first_items": first_items}
            earlier = where(starts, f"slice = {number}") if number else None
            slices.append({**values, "places": relation("count/duckdb/places", starts=earlier, **values)})
        *_, self._words = self.local.create_in_batches(
            "words", "count/duckdb/words", slices, sieve=sieve, **self.values
        )
        totals = relation("count/duckdb/pair_totals", words=self._words, **self.values)
        # Each block of each pair gets a slot. Slots are dense, so that DuckDB finds one by position.
        slots = f"(support_count - 1) // {WORD_BITS * self.plan.block_words} + 1"
        return {"totals": totals, "slots_of_pair": slots, "slots_start_anew": False}

    def _join_level(self, level: Level, batches: int) -> Iterator[tuple[Rowset, Values]]:
        if level.size == 2:
            self._make_pair_bitmaps(level)
        else:
            self._advance(level)
        for slots in self._ranges:
            values = {**self._level_values(level, slots), "bitmaps": self._bitmaps(slots)}
            for batch in numbered_batches(math.ceil(batches / len(self._ranges))):
                yield relation("count/duckdb/self_join", **values, **batch), {**batch, "itemsets": values["itemsets"]}

    def _make_pair_bitmaps(self, pairs: Level) -> None:
        values = {**self.values, "pairs": pairs.itemsets}
        words = relation("count/duckdb/words_with_siblings", words=self._words, **values)
        blocks = relation("count/duckdb/blocks", words=words, **values)
        self._pair_bitmaps = self.local.create("bitmaps_2", "count/duckdb/pair_bitmaps", blocks=blocks, **values)
        self.local.drop(self._words)
        self._pairs, self._stored, self._unstored, self._ranges = pairs, (self._pair_bitmaps, pairs), [], [""]
        if self._pair_bitmaps.rows > self.plan.range_slots:
            starts = self.local.rows("count/duckdb/ranges", pairs=pairs.itemsets, slots=self.plan.range_slots)
            bounds = pairwise([*(start for (start,) in starts), 2**62])
            self._ranges = [f"first_slot >= {start} AND first_slot < {end}" for start, end in bounds]

    def _advance(self, level: Level) -> None:
        stored, stored_level = self._stored
        if stored.rows * level.rows / stored_level.rows > self.plan.bitmap_rows:
            self._unstored.append(level)
            return
        ranges = [{**self._level_values(level, slots), "bitmaps": self._bitmaps(slots)} for slots in self._ranges]
        *_, bitmaps = self.local.create_in_batches(f"bitmaps_{level.size}", "count/duckdb/level_bitmaps", ranges)
        if stored != self._pair_bitmaps:
            self.local.drop(stored)
        self._stored, self._unstored = (bitmaps, level), []

    def _bitmaps(self, slots: str) -> str:
        bitmaps = where(self._stored[0], slots)
        for level in self._unstored:
            bitmaps = relation("count/duckdb/level_bitmaps", **self._level_values(level, slots), bitmaps=bitmaps)
        return bitmaps

    def _level_values(self, level: Level, slots: str) -> dict[str, object]:
        return {
            **self.values,
            "size": level.size,
            "itemsets": where(level.itemsets, slots),
            "pair_bitmaps": where(self._pair_bitmaps, slots),
            # A small level needs the bitmaps of few pairs, and picking them out is quicker than hashing them all.
            "uses_few_pairs": level.rows < 4 * self._pairs.rows,
        }
