"""The levels of a search, from the bitmaps of its frequent pairs."""

import math
from collections.abc import Iterator
from itertools import pairwise

from basketql.count.duckdb import WORD_BITS, costs, numbered
from basketql.count.duckdb.bitmaps import blocks_of, item_bitmaps, only_these_pairs, pair_words
from basketql.count.levels import Level, LevelCounter
from basketql.count.plan import Plan, block_words, choose_sieve
from basketql.db.engine import Rowset, Table, Values, numbered_batches, union, where
from basketql.db.templates import relation


class Levels(LevelCounter):
    """A level's bitmaps are stored if they fit in memory. Making them again is quicker than spilling them."""

    _words: Table | None = None
    _item_bitmaps: tuple[Table, ...] = ()
    _item_blocks = 0
    # The first blocks of every bitmap, which number the baskets alike. In the rest, each first item has its own.
    _shared = 0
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
        return plan._replace(counted_blocks=costs.counted_blocks(self.frequent, plan))

    def _first_lines(self, baskets: str, stretches: Table) -> str:
        return relation("count/duckdb/first_lines", baskets=baskets, stretches=stretches, **self.values)

    def _count_pairs(self) -> Values:
        if self.plan.counted_blocks is None:
            sieve, first_items = self._sieve()
            self._words = self._pair_words(sieve=sieve, first_items=first_items, wanted_cells=None)
            totals: Rowset = relation("count/duckdb/pair_totals", words=self._words, **self.values)
        else:
            totals = self._count_in_array(self.plan.counted_blocks)
            self._shared = self._choose_shared_blocks(totals)
        # Each block of each pair gets a slot. Slots are dense, so that DuckDB finds one by position.
        size = self.plan.block_baskets
        slots = f"{self._shared} + (least(support_count, {self._baskets_after(self._shared)}) + {size - 1}) // {size}"
        return {"totals": totals, "slots_of_pair": slots, "slots_start_anew": False}

    def _count_in_array(self, blocks: int) -> Table:
        others = self._baskets_after(blocks)
        values = {
            "item_bitmaps": blocks and self._first_blocks(blocks),
            "others": (others or not blocks) and self._baskets.slice(blocks * self.plan.block_baskets, others),
        }
        with self.local.counting_in_array(self.frequent.items.rows**2):
            return self.local.create("pair_counts", "count/duckdb/pair_array", **values, **self.values)

    def _choose_shared_blocks(self, totals: Table) -> int:
        if self.plan.shared_blocks is not None:
            return self.plan.shared_blocks
        found = costs.PairStatistics(*self.local.row("count/duckdb/pair_statistics", totals=totals, **self.values))
        return costs.shared_blocks(self.frequent, self.plan, found) if found.pairs else 0

    @property
    def _baskets(self) -> Table:
        return numbered(self.frequent.baskets)

    def _baskets_after(self, blocks: int) -> int:
        return max(self.frequent.baskets.rows - blocks * self.plan.block_baskets, 0)

    def _first_blocks(self, blocks: int) -> str:
        """The bitmaps of single items. Blocks that were made before are used again."""
        if blocks > self._item_blocks:
            size, made = self.plan.block_baskets, self._item_blocks
            baskets = self._baskets.slice(made * size, (blocks - made) * size)
            self._item_bitmaps = (*self._item_bitmaps, item_bitmaps(self.local, baskets, self.values))
            self._item_blocks = blocks
        return where(union(self._item_bitmaps), f"block < {blocks}")

    def _pair_words(self, **filters: object) -> Table:
        first = self._shared * self.plan.block_baskets
        return pair_words(self.local, self._baskets, first, self.plan.slice_baskets, self.values | filters)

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
        values = {**self.values, "wanted": relation("count/duckdb/with_siblings", pairs=pairs.itemsets)}
        blocks = []
        if self._shared:
            blocks.append(
                relation("count/duckdb/shared_blocks", item_bitmaps=self._first_blocks(self._shared), **values)
            )
        if self._baskets_after(self._shared):
            self._words = self._words or self._pair_words(**only_these_pairs(self.local, values["wanted"], self.values))
            words = relation("count/duckdb/words_with_siblings", words=self._words, **values)
            blocks.append(blocks_of(words, self.values, self._shared))
        self._pair_bitmaps = self.local.create(
            "bitmaps_2", "count/duckdb/pair_bitmaps", blocks=union(blocks), pairs=pairs.itemsets, **values
        )
        self.local.drop(*filter(None, [self._words, *self._item_bitmaps]))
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
