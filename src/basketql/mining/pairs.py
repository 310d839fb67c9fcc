"""Level 2: joins the lines to their own baskets, to count pairs and to give each a bitmap of its baskets."""

import math
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cached_property

from basketql.engines.duckdb_engine import Engine, Table
from basketql.mining.encode import Frequent, integer_type
from basketql.mining.plan import WORD_BITS, Plan


class Pairs:
    def __init__(self, engine: Engine, frequent: Frequent, plan: Plan) -> None:
        self.engine = engine
        self.frequent = frequent
        self.plan = plan
        self.words: Table | None = None
        self.batches = max(math.ceil(frequent.possible_pairs / plan.batch_candidates), 1)

    @cached_property
    def _values(self) -> dict[str, object]:
        frequent = self.frequent
        lines = self.engine.create("first_lines", "pairs/lines", baskets=frequent.baskets)
        return {
            "lines": lines.numbered("line_no", type_name="BIGINT"),
            "baskets": frequent.baskets,
            "items": frequent.items,
            "item_count": frequent.items.rows,
            "key_type": integer_type(frequent.items.rows**2, "INTEGER"),
            "min_count": frequent.min_count,
            "word_bits": WORD_BITS,
            "block_words": self.plan.block_words,
        }

    def count(self, will_grow: bool) -> Iterator[Table]:
        """The frequent pairs, as they stand after each batch."""
        values = self._values
        if will_grow and not self.plan.count_pairs_first and self.batches == 1:
            self.words = self._make_words(None)
            yield self.engine.create("itemsets_2", "pairs/count_words", words=self.words, **values)
            return
        in_array = self.plan.count_in_array
        with self.engine.counting_in_array(self.frequent.items.rows**2) if in_array else nullcontext():
            yield from self.engine.create_in_batches(
                "itemsets_2", "pairs/count", self.batches, in_array=in_array, **values
            )

    def bitmaps(self, pairs: Table) -> Table:
        words = self.words or self._make_words(pairs)
        bitmaps = self.engine.create("bitmaps_2", "pairs/bitmaps", words=words, pairs=pairs, **self._values)
        self.engine.drop(words)
        return bitmaps

    def _make_words(self, pairs: Table | None) -> Table:
        return self.engine.create("pair_words", "pairs/words", pairs=pairs, batch=0, batches=1, **self._values)


def count_pairs(engine: Engine, frequent: Frequent, plan: Plan) -> Table:
    *_, pairs = Pairs(engine, frequent, plan).count(will_grow=False)
    return pairs
