"""The level-wise search: each level is the one before it, joined to itself."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from basketql.engines.duckdb_engine import Engine, Table
from basketql.mining.encode import Frequent
from basketql.mining.level import Level
from basketql.mining.limits import Limits
from basketql.mining.pairs import Pairs
from basketql.mining.plan import Plan
from basketql.progress import Progress, Step
from basketql.settings import Settings
from basketql.wording import counted


@dataclass(frozen=True)
class Candidates:
    """How many itemsets the next level may have, and whether it must count any and can infer any."""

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
        self.bitmaps: Table | None = None

    def levels(self, progress: Progress) -> Iterator[Level]:
        levels = [Level(1, 0, self.engine.create("itemsets_1", "levels/singles", items=self.frequent.items, count_type=self.frequent.count_type))]
        self.limits.check_itemsets(levels)
        while True:
            level = levels[-1]
            progress(Step(f"Level {level.size}", counted(level.count, "itemset"), done=True))
            if not level.count:
                return
            yield level
            if not self.settings.allows_length(level.size + 1) or not (candidates := self._candidates(level)).total:
                return
            progress(Step(f"Level {level.size + 1}", f"counting {counted(candidates.total, 'candidate')}"))
            self.limits.look_ahead(levels, candidates.total)
            for itemsets in self._extend(level, candidates):
                self.limits.check_itemsets(levels, itemsets.rows)
            levels.append(level.followed_by(itemsets))

    def _candidates(self, level: Level) -> Candidates:
        if level.size == 1:
            return Candidates(self.frequent.possible_pairs)
        return Candidates(*self.engine.row("levels/candidates", itemsets=level.itemsets))

    def _extend(self, level: Level, candidates: Candidates) -> Iterator[Table]:
        """The next level's itemsets, as they stand after each batch."""
        if level.size == 1:
            return iter([self.pairs.count()])
        values = {
            "itemsets": level.itemsets,
            "min_count": self.frequent.min_count,
            "count_type": self.frequent.count_type,
            "block_words": self.plan.block_words,
        }
        if candidates.any_counted:
            if level.size == 2:
                self.pair_bitmaps = self.bitmaps = self.pairs.bitmaps(level.itemsets)
                self.pair_count = level.count
            values |= {"pair_bitmaps": self.pair_bitmaps, "is_sparse": level.size > 2 and level.count < 4 * self.pair_count}
            if level.size > 2:
                shorter = self.bitmaps
                self.bitmaps = self.engine.create(f"bitmaps_{level.size}", "levels/bitmaps", bitmaps=shorter, **values)
                if shorter is not self.pair_bitmaps:
                    self.engine.drop(shorter)
        return self.engine.create_in_batches(
            f"itemsets_{level.size + 1}",
            "levels/extend",
            math.ceil(candidates.total / self.plan.batch_candidates),
            bitmaps=self.bitmaps if candidates.any_counted else None,
            any_implied=candidates.any_implied,
            **values,
        )
