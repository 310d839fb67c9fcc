"""The level-wise search: each level is the one before it, joined to itself."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.count.bitmaps import Bitmaps
from basketql.count.level import Level
from basketql.count.pairs import Pairs
from basketql.count.plan import Plan
from basketql.db.duckdb_engine import Engine, Table, numbered_batches
from basketql.encode.baskets import Frequent
from basketql.options.settings import Settings
from basketql.search.limits import Limits


class Candidates(NamedTuple):
    """How many itemsets the next level may have, whether any must be counted, and whether any follows from a twin."""

    total: int
    any_counted: bool = True
    any_implied: bool = False


class Search:
    def __init__(self, engine: Engine, frequent: Frequent, settings: Settings, plan: Plan, limits: Limits) -> None:
        self.engine = engine
        self.frequent = frequent
        self.settings = settings
        self.plan = plan
        self.limits = limits
        self.pairs = Pairs(engine, frequent, plan)
        self.levels: list[Level] = []
        self.bitmaps: Bitmaps | None = None
        self.is_cut_short = False

    def run(self, progress: Progress) -> Iterator[Level]:
        level = Level(1, 0, self.engine.create("itemsets_1", "count/levels/singles", **self.pairs.values))
        while True:
            progress(Step(f"Level {level.size}", counted(level.rows, "itemset"), done=True))
            if not level.rows:
                return
            self.levels.append(level)
            self.limits.check_itemsets(self.levels)
            yield level
            candidates = self._candidates(level)
            self.is_cut_short = bool(candidates.total) and not self.settings.allows_length(level.size + 1)
            if self.is_cut_short or not candidates.total:
                return
            progress(Step(f"Level {level.size + 1}", f"counting {counted(candidates.total, 'candidate')}"))
            self.limits.look_ahead(self.levels, candidates.total)
            for itemsets in self._extend(level, candidates):
                self.limits.check_itemsets(self.levels, itemsets)
            level = level.followed_by(itemsets)

    def _candidates(self, level: Level) -> Candidates:
        if level.size == 1:
            return Candidates(self.frequent.possible_pairs)
        return Candidates(*self.engine.row("count/levels/candidates", itemsets=level.itemsets))

    def _extend(self, level: Level, candidates: Candidates) -> Iterable[Table]:
        """The next level's itemsets, as they stand after each batch."""
        if level.size == 1:
            return [self.pairs.count()]
        inputs: list[dict[str, object]] = [{**self.pairs.values, "itemsets": level.itemsets, "bitmaps": None}]
        if candidates.any_counted:
            if self.bitmaps:
                self.bitmaps.advance(level)
            else:
                pair_bitmaps = self.pairs.bitmaps(level.itemsets)
                self.bitmaps = Bitmaps(self.engine, self.plan, self.pairs.values, level, pair_bitmaps)
            inputs = [self.bitmaps.values_for(level, slots) for slots in self.bitmaps.ranges]
        parts = numbered_batches(math.ceil(candidates.total / self.plan.batch_candidates / len(inputs)))
        batches = [values | part for values in inputs for part in parts]
        name = f"itemsets_{level.size + 1}"
        template = "count/levels/unrelated" if self.frequent.relatives else "count/levels/extend"
        return self.engine.create_in_batches(name, template, batches, any_implied=candidates.any_implied)
