"""Counting on Spark. One row has the words of all pairs of a first item for one block of baskets, and never moves."""

import math
from collections.abc import Iterator

from basketql.count.itemsets import Wanted
from basketql.count.levels import Level, LevelCounter, word_values
from basketql.count.plan import Plan, block_words, choose_sieve
from basketql.db.engine import Engine, Rowset, Table, Values, numbered_batches
from basketql.db.templates import relation

WORD_BITS = 64
# A guess. Each partition numbers its own baskets, which makes bitmaps shorter.
_BASKETS_IN_A_PARTITION = 250_000
# About as many groups as fit in a task's quick hash table. Those beyond it take five times as long.
_QUICK_GROUPS = 1_500_000
# The itemsets of a job are broadcast. The siblings that make its candidates are at most twice as many.
_ITEMSETS_IN_A_JOB = 4_000_000


def _block_words(typical_baskets: float, baskets: Table) -> int:
    return block_words(typical_baskets / max(baskets.rows // _BASKETS_IN_A_PARTITION, 1), WORD_BITS)


def _pair_bitmaps(engine: Engine, baskets: Table, pairs: object, fewest: int, values: Values) -> Table:
    """A block with fewer than `fewest` of its first item's pairs is of no use."""
    values = {**values, "pairs": pairs, "fewest": fewest}
    widths, slots = (engine.send(relation(name, **values)) for name in ("count/spark/widths", "count/spark/slots"))
    return engine.create("bitmaps", "count/spark/pair_bitmaps", baskets=baskets, widths=widths, slots=slots, **values)


class Levels(LevelCounter):
    _pair_bitmaps: Table
    _paths: Table | None = None

    def choose_plan(self) -> Plan:
        """Spark cuts its own work into pieces, and counts pairs as quickly as cells while they are few."""
        frequent, (cells, skips_giants) = self.frequent, choose_sieve(self.frequent)
        useful_cells = math.ceil(2.5 * (frequent.most_pairs + 1)) if frequent.possible_pairs > _QUICK_GROUPS else 0
        words = _block_words(frequent.typical_baskets, frequent.baskets)
        return Plan(WORD_BITS, words, min(cells, useful_cells), skips_giants, _ITEMSETS_IN_A_JOB)

    def _first_lines(self, baskets: str, stretches: Table) -> str:
        return relation("count/spark/first_lines", baskets=baskets, stretches=self.engine.send(stretches))

    def _count_pairs(self) -> Values:
        sieve, first_items = self._sieve()
        sent = {
            "sieve": sieve and self.engine.send(sieve),
            "first_items": first_items and self.engine.send(first_items),
        }
        totals = self.engine.gather("count/spark/pair_totals", baskets=self.frequent.baskets, **sent, **self.values)
        # A pair's slot is where its words start in each row of its first item.
        return {"totals": totals, "slots_of_pair": self.plan.block_words, "slots_start_anew": True}

    def _join_level(self, level: Level, batches: int) -> Iterator[tuple[Rowset, Values]]:
        engine = self.engine
        if level.size == 2:
            self._pair_bitmaps = _pair_bitmaps(engine, self.frequent.baskets, level.itemsets, 2, self.values)
        self._paths = self.local.create("paths", "count/spark/paths", itemsets=level.itemsets, shorter=self._paths)
        # Levels share compiled code if they read as many pairs, so the last pair is repeated up to one of these.
        steps = next((steps for steps in (2, 4, 9, 19) if steps >= level.size - 1), level.size - 1)
        for batch in numbered_batches(batches):
            values = {**self.values, **batch, "size": level.size, "steps": steps, "bitmaps": self._pair_bitmaps}
            later = relation("count/spark/later_siblings", itemsets=level.itemsets, **values)
            earlier = relation("count/spark/earlier_siblings", paths=self._paths, later=later, **values)
            with engine.dropping_tables() as kept:
                siblings = {"earlier": engine.send(earlier), "later": engine.send(later)}
                kept.append(engine.gather("count/spark/self_join", **siblings, **values))
            yield kept[0], batch


def count_itemsets(wanted: Wanted) -> list[Rowset]:
    engine, baskets = wanted.engine, wanted.baskets()
    plan = Plan(WORD_BITS, _block_words(wanted.typical_baskets, baskets))
    values = word_values(wanted.item_count, baskets.rows, plan)
    if wanted.sizes == [2] and not wanted.part_count:
        return [_count_pairs_directly(wanted, baskets, values)]
    pairs = engine.local.create("slots", "count/spark/wanted_slots", pairs=wanted.pairs(), **values)
    values |= {
        "bitmaps": _pair_bitmaps(engine, baskets, pairs, 1, values),
        "steps": wanted.sizes[-1] - 1 + bool(wanted.part_count),
    }
    counts = []
    for batch in numbered_batches(math.ceil(wanted.itemsets.rows * max(wanted.part_count, 1) / _ITEMSETS_IN_A_JOB)):
        with engine.dropping_tables() as kept:
            paths = engine.send(relation("count/spark/wanted_paths", wanted=wanted, pairs=pairs, **batch, **values))
            kept.append(engine.gather("count/spark/intersect", paths=paths, **values))
        counts += kept
    return counts


def _count_pairs_directly(wanted: Wanted, baskets: Table, values: Values) -> str:
    """As on level 2, pairs alone need no bitmaps. A sieve with a cell for each lets just the wanted ones through."""
    engine, values = wanted.engine, {**values, "pairs": wanted.pairs(), "baskets": baskets, "min_count": 1}
    values["first_top_item"] = 0
    sieve, firsts = (
        engine.send(relation(name, **values)) for name in ("count/spark/exact_sieve", "count/spark/exact_stretches")
    )
    totals = engine.gather("count/spark/pair_totals", sieve=sieve, first_items=firsts, **values)
    return relation("count/spark/wanted_totals", itemsets=wanted.itemsets, totals=totals, **values)
