"""Counts the levels of a search. What is here holds for both engines."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from basketql.count.plan import Plan
from basketql.db.engine import Rowset, Table, Values, numbered_batches, where
from basketql.db.templates import relation
from basketql.encode.baskets import integer_type
from basketql.encode.frequent import GIANT_SIZE, Frequent

# The commonest items, whose pairs every run stores, frequent or not.
TOP_ITEMS = 30


class Level(NamedTuple):
    """The frequent itemsets of one size: itemset_id, prefix_id, item_id and support_count."""

    size: int
    first_id: int
    itemsets: Table

    @property
    def rows(self) -> int:
        return self.itemsets.rows

    def followed_by(self, itemsets: Table) -> Level:
        first_id = self.first_id + self.rows
        return Level(self.size + 1, first_id, itemsets.numbered("itemset_id", first_id))


class Candidates(NamedTuple):
    """How many itemsets the next level may have, whether any must be counted, and whether any follows from a twin."""

    total: int
    any_counted: bool = True
    any_implied: bool = False


def word_values(item_count: int, most_baskets: int, plan: Plan) -> dict[str, object]:
    """What the templates need to know to make bitmaps."""
    return {
        "item_count": item_count,
        "id_type": integer_type(item_count),
        "key_type": integer_type(item_count**2, "INTEGER"),
        "word_key_type": integer_type(plan.blocks_for(most_baskets) * plan.block_words * item_count**2, "BIGINT"),
        "word_bits": plan.word_bits,
        "block_words": plan.block_words,
        "most_blocks": plan.blocks_for(most_baskets),
    }


class LevelCounter(ABC):
    """Call `singles`, then `pairs`, and then `extend` on each new level in turn."""

    # After `pairs`, the pairs of the top items that meet at all, with the columns of a level.
    top_pairs: str = ""

    def __init__(self, frequent: Frequent, stops_at_pairs: bool) -> None:
        self.engine, self.local = frequent.engine, frequent.engine.local
        self.frequent, self.stops_at_pairs = frequent, stops_at_pairs
        self.plan = self.choose_plan()
        self.values = word_values(frequent.items.rows, frequent.most_baskets, self.plan)
        baskets = frequent.baskets.rows
        # Merged baskets start a new block for each binary digit.
        shared = self.plan.blocks_for(baskets) + baskets.bit_length()
        may_share = self.plan.counted_blocks is not None or self.plan.most_merged > 0
        blocks = shared * may_share + self.plan.blocks_for(frequent.most_baskets)
        most_slots = min(frequent.possible_pairs, frequent.most_pairs) * blocks
        self.values |= {
            "items": frequent.items,
            "first_top_item": max(frequent.items.rows - TOP_ITEMS, 0) if not frequent.segments else frequent.items.rows,
            "count_type": integer_type(frequent.most_baskets, "INTEGER"),
            "slot_type": integer_type(most_slots, "INTEGER"),
            "min_count": frequent.min_count,
            "is_segmented": bool(frequent.segments),
            "relatives": frequent.relatives,
        }

    @abstractmethod
    def choose_plan(self) -> Plan: ...

    @abstractmethod
    def _first_lines(self, baskets: str, stretches: Table) -> str:
        """The baskets, once for each of their items."""

    @abstractmethod
    def _count_pairs(self) -> Values:
        """What count/pairs.sql needs."""

    @abstractmethod
    def _join_level(self, level: Level, batches: int) -> Iterator[tuple[Rowset, Values]]:
        """For each batch, the counts of its candidates, and what says which itemsets are in it."""

    def singles(self) -> Level:
        return Level(1, 0, self.local.create("itemsets_1", "count/singles", **self.values))

    def pairs(self) -> Table:
        counted = self._count_pairs()
        # A sieve that skips giant baskets loses the rare pairs that only they hold.
        if not self.plan.skips_giants:
            self.top_pairs = relation("count/top_pairs", totals=counted["totals"], **self.values)
        return self.local.create("itemsets_2", "count/pairs", **counted, **self.values)

    def candidates(self, level: Level) -> Candidates:
        if level.size == 1:
            return Candidates(self.frequent.possible_pairs)
        return Candidates(*self.local.row("count/candidates", itemsets=level.itemsets))

    def extend(self, level: Level, candidates: Candidates) -> Iterator[Table]:
        """The next level's itemsets, as they stand after each batch."""
        batch_count = math.ceil(candidates.total / self.plan.batch_candidates)
        if candidates.any_counted:
            batches = ({**batch, "counted": counted} for counted, batch in self._join_level(level, batch_count))
        else:
            batches = ({**batch, "counted": None} for batch in numbered_batches(batch_count))
        values = {**self.values, "itemsets": level.itemsets, "any_implied": candidates.any_implied}
        template = "count/unrelated" if self.frequent.relatives else "count/extend"
        return self.local.create_in_batches(f"itemsets_{level.size + 1}", template, batches, **values)

    def _sieve(self) -> tuple[Table | None, Table | None]:
        """Most pairs that occur are rare. Counting them roughly, in an array, costs a quarter of hashing them."""
        frequent, cells, local = self.frequent, self.plan.sieve_cells, self.local
        if not cells:
            return None, None
        is_exact = cells >= math.comb(frequent.items.rows, 2)
        stretches = local.create("stretches", "count/sieve_stretches", cells=None if is_exact else cells, **self.values)
        skipped = frequent.giant_baskets if self.plan.skips_giants else 0
        baskets = where(frequent.baskets, f"{self.engine.dialect.size}(item_ids) <= {GIANT_SIZE}" * bool(skipped))
        top = where(stretches, f"first_id >= {self.values['first_top_item']}")
        [(first_top_cell,)] = local.run(f"SELECT min(first_cell) FROM {top}")
        values = {**self.values, "skipped": skipped, "first_top_cell": first_top_cell}
        with local.counting_in_array(cells + frequent.items.rows):
            lines = self._first_lines(baskets, stretches)
            sieve = local.copy("sieve", self.engine.gather("count/sieve", lines=lines, **values))
        return sieve, local.create("first_items", "count/first_items", sieve=sieve, stretches=stretches)
