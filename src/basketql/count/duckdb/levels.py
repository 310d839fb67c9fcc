"""The levels of a search, from the bitmaps of its frequent pairs."""

import math
from collections.abc import Iterator
from itertools import pairwise

from basketql.count.duckdb import WORD_BITS, costs
from basketql.count.duckdb.pairs import Pairs
from basketql.count.levels import Level, LevelCounter
from basketql.count.plan import Plan, block_words, choose_sieve
from basketql.db.engine import Rowset, Table, Values, numbered_batches, where
from basketql.db.templates import relation


class Levels(LevelCounter):
    """A level's bitmaps are stored if they fit in memory. Making them again is quicker than spilling them."""

    _counter: Pairs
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
        plan = Plan(WORD_BITS, words, *choose_sieve(self.frequent), bitmap_rows=bitmap_rows)
        counted = costs.counted_blocks(self.frequent, plan, self.stops_at_pairs)
        if self.stops_at_pairs:
            return plan._replace(counted_blocks=counted, shared_blocks=0)
        return plan._replace(counted_blocks=counted, most_merged=costs.most_merged(self.frequent))

    def _first_lines(self, baskets: str, stretches: Table) -> str:
        return relation("count/duckdb/first_lines", baskets=baskets, stretches=stretches, **self.values)

    def _count_pairs(self) -> Values:
        self._counter = Pairs(self.frequent, self.plan, self.values)
        if self.plan.most_merged:
            self._counter.merge_equal_baskets()
        if self.plan.counted_blocks is None and not self._counter.weights:
            totals = self._counter.count_in_words(*self._sieve())
        else:
            totals = self._counter.count_in_array(self.plan.counted_blocks or 0)
        self.values["weights"] = self._counter.weights
        # Each block of each pair gets a slot. Slots are dense, so that DuckDB finds one by position.
        return {"totals": totals, "slots_of_pair": self._counter.slots, "slots_start_anew": False}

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
        self._pair_bitmaps = self._counter.bitmaps(pairs.itemsets)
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
