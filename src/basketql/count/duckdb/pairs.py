"""Counts the pairs, and makes the bitmaps of the frequent ones.

The first blocks of every bitmap may be shared: they number the baskets alike, and come from bitmaps of single items.
In the rest, each first item numbers its own baskets.
"""

from basketql.count.duckdb import costs, numbered
from basketql.count.duckdb.bitmaps import blocks_of, item_bitmaps, merged_baskets, only_these_pairs, pair_words
from basketql.count.plan import Plan
from basketql.db.engine import Table, Values
from basketql.db.templates import relation
from basketql.encode.frequent import Frequent


class Pairs:
    """Call one of the `count_` methods, and then `bitmaps`. The counts are rows of (pair, total)."""

    def __init__(self, frequent: Frequent, plan: Plan, values: Values) -> None:
        self.frequent, self.plan, self.values = frequent, plan, values
        self.engine = frequent.engine.local
        self.shared_blocks = 0
        # Where equal baskets are merged, how many a bit stands for in each block. All blocks are then shared.
        self.weights: list[int] = []
        self._baskets = numbered(frequent.baskets)
        self._words: list[Table] = []
        self._item_bitmaps: list[Table] = []
        self._item_blocks = 0

    @property
    def slots(self) -> str:
        """SQL for the most blocks that a pair has, from the count of its first item."""
        size, unshared = self.plan.block_baskets, self._baskets_after(self.shared_blocks)
        return f"{self.shared_blocks} + (least(support_count, {unshared}) + {size - 1}) // {size}"

    def merge_equal_baskets(self) -> None:
        """Only if that leaves few enough, as `weights` then shows."""
        with self.engine.dropping_tables() as kept:
            baskets, self.weights = merged_baskets(self.engine, self.frequent.baskets, self.plan)
            if self.weights:
                kept.append(bitmaps := item_bitmaps(self.engine, baskets, self.values))
                self._item_bitmaps, self._item_blocks = [bitmaps], len(self.weights)

    def count_in_words(self, sieve: Table | None, first_items: Table | None) -> Table:
        self._words = self._pair_words({"sieve": sieve, "first_items": first_items, "are_exact": False})
        return self.engine.create("pair_counts", "count/duckdb/pair_totals", words=self._words, **self.values)

    def count_in_array(self, blocks: int) -> Table:
        """The first `blocks` are counted from bitmaps."""
        blocks = len(self.weights) or blocks
        others = self._baskets_after(blocks)
        sources = {
            "item_bitmaps": blocks and self._first_blocks(blocks),
            "others": (others or not blocks) and self._baskets.slice(blocks * self.plan.block_baskets, others),
        }
        with self.engine.counting_in_array(self.frequent.items.rows**2):
            values = {**self.values, **sources, "weights": self.weights}
            totals = self.engine.create("pair_counts", "count/duckdb/pair_array", **values)
        if self.weights or self.plan.shared_blocks is not None:
            self.shared_blocks = len(self.weights) or self.plan.shared_blocks or 0
        else:
            found = costs.FoundPairs(*self.engine.row("count/duckdb/pair_statistics", totals=totals, **self.values))
            self.shared_blocks = costs.shared_blocks(self.frequent, self.plan, found)
        return totals

    def bitmaps(self, pairs: Table) -> Table:
        wanted, blocks = relation("count/duckdb/with_siblings", pairs=pairs), []
        if self.shared_blocks:
            items = self._first_blocks(self.shared_blocks)
            blocks.append(relation("count/duckdb/shared_blocks", wanted=wanted, item_bitmaps=items, **self.values))
        if self._baskets_after(self.shared_blocks):
            self._words = self._words or self._pair_words(only_these_pairs(self.engine, wanted, self.values))
            words = relation("count/duckdb/words_with_siblings", wanted=wanted, words=self._words, **self.values)
            blocks.append(blocks_of(words, self.values, self.shared_blocks))
        values = {**self.values, "blocks": blocks, "pairs": pairs, "weights": self.weights}
        bitmaps = self.engine.create("bitmaps_2", "count/duckdb/pair_bitmaps", **values)
        self.engine.drop(*self._words, *self._item_bitmaps)
        return bitmaps

    def _baskets_after(self, blocks: int) -> int:
        return 0 if self.weights else max(self._baskets.rows - blocks * self.plan.block_baskets, 0)

    def _first_blocks(self, blocks: int) -> str:
        """The bitmaps of single items. Blocks that were made before are used again."""
        if blocks > self._item_blocks:
            size, made = self.plan.block_baskets, self._item_blocks
            baskets = self._baskets.slice(made * size, (blocks - made) * size)
            self._item_bitmaps.append(item_bitmaps(self.engine, baskets, self.values))
            self._item_blocks = blocks
        return relation("count/duckdb/first_blocks", bitmaps=self._item_bitmaps, blocks=blocks)

    def _pair_words(self, filters: Values) -> list[Table]:
        first = self.shared_blocks * self.plan.block_baskets
        return pair_words(self.engine, self._baskets, first, self.plan.slice_baskets, {**self.values, **filters})
