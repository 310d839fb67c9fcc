"""Level 2: joins the lines to their own baskets, to count pairs and to give each a bitmap of its baskets."""

import math

from basketql.count.plan import Plan, choose_plan
from basketql.db.duckdb_engine import Engine, Table, numbered_batches
from basketql.encode import baskets as encode
from basketql.encode.baskets import Frequent, integer_type


class Pairs:
    def __init__(self, engine: Engine, frequent: Frequent, plan: Plan) -> None:
        self.engine = engine
        self.frequent = frequent
        self.plan = plan
        words_per_item = frequent.most_baskets // plan.word_bits + plan.block_words
        most_pairs = min(frequent.possible_pairs, frequent.most_pairs)
        self.values: dict[str, object] = {
            "baskets": frequent.baskets,
            "items": frequent.items,
            "item_count": frequent.items.rows,
            "id_type": integer_type(frequent.items.rows),
            "key_type": integer_type(frequent.items.rows**2, "INTEGER"),
            "count_type": frequent.count_type,
            "min_count": frequent.min_count,
            "is_segmented": bool(frequent.segments),
            "relatives": frequent.relatives,
            "word_key_type": integer_type(words_per_item * frequent.items.rows**2, "BIGINT"),
            "slot_type": integer_type(most_pairs * math.ceil(words_per_item / plan.block_words), "INTEGER"),
            "word_bits": plan.word_bits,
            "block_words": plan.block_words,
            "slice_baskets": plan.slice_baskets,
        }

    def count(self) -> Table:
        sieve = self._sieve()
        self._words = self._store_words(**sieve) if self.plan.stores_words else None
        words = self._words or f"(\n{self.engine.render('count/pairs/words', **sieve, **self.values)}\n)"
        return self._create("itemsets_2", "count", words=words)

    def bitmaps(self, pairs: Table) -> Table:
        """After `count`, the bitmaps of its pairs."""
        bitmaps = self._create("bitmaps_2", "bitmaps", words=self._words, pairs=pairs)
        if self._words:
            self.engine.drop(self._words)
        return bitmaps

    def _sieve(self) -> dict[str, Table | None]:
        """Most pairs that occur are rare. Counting them roughly, in an array, costs a quarter of hashing them."""
        if not self.plan.sieve_cells:
            return {"sieve": None}
        is_exact = self.plan.sieve_cells >= math.comb(self.frequent.items.rows, 2)
        rows = self._create("sieve_rows", "sieve_rows", cells=None if is_exact else self.plan.sieve_cells)
        with self.engine.counting_in_array(self.plan.sieve_cells + self.frequent.items.rows):
            skipped = self.frequent.giant_baskets if self.plan.skips_giants else 0
            sieve = self._create("sieve", "sieve", sieve_rows=rows, skipped=skipped, giant_size=encode.GIANT_SIZE)
        return {"sieve": sieve, "first_items": self._create("first_items", "first_items", sieve=sieve, sieve_rows=rows)}

    def _store_words(self, **sieve: Table | None) -> Table:
        """A slice of the baskets at a time, so that the join's hash table stays in the processor's cache."""
        batches = max(math.ceil(self.frequent.baskets.rows / self.plan.slice_baskets), 1)
        slices = self._create("slices", "slices") if batches > 1 else None
        *_, words = self.engine.create_in_batches(
            "pair_words", "count/pairs/words", numbered_batches(batches), slices=slices, **sieve, **self.values
        )
        return words

    def _create(self, name: str, template: str, **values: object) -> Table:
        return self.engine.create(name, f"count/pairs/{template}", **self.values, **values)


def count_pairs(engine: Engine, frequent: Frequent) -> Table:
    return Pairs(engine, frequent, choose_plan(engine, frequent)).count()
