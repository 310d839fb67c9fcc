"""The bitmaps of the newest level, for one range of first items at a time."""

from collections.abc import Mapping
from itertools import pairwise

from basketql.count.level import Level
from basketql.count.plan import Plan
from basketql.db.duckdb_engine import Engine, Table

# From a range's first slot to the next range's. Itemsets of different first items never meet.
SlotRange = tuple[int, int] | None


def within(table: Table, slots: SlotRange) -> str:
    return (
        f"(SELECT * FROM {table} WHERE first_slot >= {slots[0]} AND first_slot < {slots[1]})" if slots else str(table)
    )


class Bitmaps:
    """A level's bitmaps are stored if they fit in memory. Making them again is quicker than spilling them."""

    def __init__(
        self, engine: Engine, plan: Plan, values: Mapping[str, object], pairs: Level, pair_bitmaps: Table
    ) -> None:
        self.engine = engine
        self.plan = plan
        self.values = values
        self.pairs = self.stored_level = pairs
        self.pair_bitmaps = self.stored = pair_bitmaps
        self.unstored: list[Level] = []
        self.ranges: list[SlotRange] = [None]
        if pair_bitmaps.rows > plan.range_slots:
            starts = engine.rows("count/levels/ranges", pairs=pairs.itemsets, slots=plan.range_slots)
            self.ranges = list(pairwise([*(start for (start,) in starts), 2**62]))

    def advance(self, level: Level) -> None:
        self.unstored.append(level)
        likely_rows = self.stored.rows * level.rows / self.stored_level.rows
        if likely_rows <= self.plan.bitmap_rows:
            selects = [{"select": f"SELECT * FROM {self.values_for(level, slots)['bitmaps']}"} for slots in self.ranges]
            *_, bitmaps = self.engine.create_in_batches(f"bitmaps_{level.size}", "db/select", selects)
            if self.stored != self.pair_bitmaps:
                self.engine.drop(self.stored)
            self.stored, self.stored_level, self.unstored = bitmaps, level, []

    def values_for(self, level: Level, slots: SlotRange) -> dict[str, object]:
        """What a template needs to use the bitmaps of `level`, which is the newest."""
        bitmaps = within(self.stored, slots)
        for unstored in self.unstored:
            bitmaps = (
                f"(\n{self.engine.render('count/levels/bitmaps', **self._values(unstored, slots), bitmaps=bitmaps)}\n)"
            )
        return {**self._values(level, slots), "bitmaps": bitmaps}

    def _values(self, level: Level, slots: SlotRange) -> dict[str, object]:
        return {
            **self.values,
            "itemsets": within(level.itemsets, slots),
            "size": level.size,
            "pairs": self.pairs.itemsets,
            "pair_bitmaps": within(self.pair_bitmaps, slots),
            # A small level needs the bitmaps of few pairs, and picking them out is quicker than hashing them all.
            "uses_few_pairs": level.rows < 4 * self.pairs.rows,
        }
