"""Level 2: joins the lines to their own baskets, to count pairs and to give each a bitmap of its baskets."""

import math
from collections.abc import Iterator

from basketql.engines.duckdb_engine import Engine, Table
from basketql.mining.encode import Frequent, integer_type
from basketql.mining.plan import WORD_BITS, PairCounting, Plan, choose_plan


class Pairs:
    def __init__(self, engine: Engine, frequent: Frequent, plan: Plan) -> None:
        self.engine = engine
        self.frequent = frequent
        self.plan = plan
        self.words: Table | None = None
        self.values = {
            "baskets": frequent.baskets,
            "items": frequent.items,
            "item_count": frequent.items.rows,
            "id_type": integer_type(frequent.items.rows),
            "key_type": integer_type(frequent.items.rows**2, "INTEGER"),
            "count_type": frequent.count_type,
            "min_count": frequent.min_count,
            "word_bits": WORD_BITS,
            "block_words": plan.block_words,
            "slice_baskets": plan.slice_baskets,
        }

    def count(self) -> Iterator[Table]:
        """The frequent pairs, as they stand after each batch."""
        engine = self.engine
        if self.plan.pair_counting is PairCounting.FROM_BITMAPS:
            self.words = self._make_words(None)
            yield engine.create("itemsets_2", "pairs/count_words", words=self.words, **self.values)
        elif self.plan.pair_counting is PairCounting.IN_ARRAY:
            with engine.counting_in_array(self.frequent.items.rows**2):
                yield engine.create("itemsets_2", "pairs/count_in_array", **self.values)
        else:
            batches = math.ceil(self.frequent.possible_pairs / self.plan.batch_pairs)
            with engine.grouping_in_cache():
                yield from engine.create_in_batches("itemsets_2", "pairs/count", batches, **self.values)

    def bitmaps(self, pairs: Table) -> Table:
        words = self.words or self._make_words(pairs)
        bitmaps = self.engine.create("bitmaps_2", "pairs/bitmaps", words=words, pairs=pairs, **self.values)
        self.engine.drop(words)
        return bitmaps

    def _make_words(self, pairs: Table | None) -> Table:
        """A slice of the baskets at a time, so that the join's hash table stays in the processor's cache."""
        batches = math.ceil(self.frequent.baskets.rows / self.plan.slice_baskets)
        slices = self.engine.create("slices", "pairs/slices", **self.values) if batches > 1 else None
        *_, words = self.engine.create_in_batches(
            "pair_words", "pairs/words", batches, pairs=pairs, slices=slices, **self.values
        )
        return words


def count_pairs(engine: Engine, frequent: Frequent) -> Table:
    *_, pairs = Pairs(engine, frequent, choose_plan(engine, frequent, needs_bitmaps=False)).count()
    return pairs
