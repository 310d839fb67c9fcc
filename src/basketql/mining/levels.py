"""The level-wise search: each level is the one before it, joined to itself."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from basketql.engines.duckdb_engine import Engine, Table
from basketql.mining.encode import Frequent
from basketql.mining.level import Level
from basketql.mining.limits import Limits
from basketql.mining.pairs import Pairs
from basketql.mining.plan import Plan
from basketql.progress import Progress, Step
from basketql.settings import Settings
from basketql.wording import counted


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
        # The bitmaps of level 2, and those of the newest level that has any.
        self.bitmaps: list[Table] = []

    def run(self, progress: Progress) -> Iterator[Level]:
        level = Level(1, 0, self.engine.create("itemsets_1", "levels/singles", **self.pairs.values))
        while True:
            progress(Step(f"Level {level.size}", counted(level.rows, "itemset"), done=True))
            if not level.rows:
                return
            self.levels.append(level)
            self.limits.check_itemsets(self.levels)
            yield level
            if not self.settings.allows_length(level.size + 1) or not (candidates := self._candidates(level)).total:
                return
            progress(Step(f"Level {level.size + 1}", f"counting {counted(candidates.total, 'candidate')}"))
            self.limits.look_ahead(self.levels, candidates.total)
            for itemsets in self._extend(level, candidates):
                self.limits.check_itemsets(self.levels, itemsets.rows)
            level = level.followed_by(itemsets)

    def _candidates(self, level: Level) -> Candidates:
        if level.size == 1:
            return Candidates(self.frequent.possible_pairs)
        return Candidates(*self.engine.row("levels/candidates", itemsets=level.itemsets))

    def _extend(self, level: Level, candidates: Candidates) -> Iterable[Table]:
        """The next level's itemsets, as they stand after each batch."""
        if level.size == 1:
            return [self.pairs.count()]
        values = {**self.pairs.values, "itemsets": level.itemsets, "any_implied": candidates.any_implied}
        if candidates.any_counted:
            # A small level needs the bitmaps of few pairs, and picking them out is quicker than hashing them all.
            values["uses_few_pairs"] = level.rows < 4 * self.levels[1].rows
            self._make_bitmaps(level, values)
            values["pair_bitmaps"] = self.bitmaps[0]
        values["bitmaps"] = self.bitmaps[-1] if candidates.any_counted else None
        batches = math.ceil(candidates.total / self.plan.batch_candidates)
        return self.engine.create_in_batches(f"itemsets_{level.size + 1}", "levels/extend", batches, **values)

    def _make_bitmaps(self, level: Level, values: Mapping[str, object]) -> None:
        if level.size == 2:
            self.bitmaps = [self.pairs.bitmaps(level.itemsets)]
            return
        pairs, prefixes = self.bitmaps[0], self.bitmaps[-1]
        bitmaps = self.engine.create(
            f"bitmaps_{level.size}", "levels/bitmaps", pair_bitmaps=pairs, bitmaps=prefixes, **values
        )
        self.bitmaps = [pairs, bitmaps]
        if prefixes != pairs:
            self.engine.drop(prefixes)
