"""The level-wise search: each level is the one before it, joined to itself."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.count import Level, level_counter
from basketql.db.background import Background
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Rowset, Table
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import Frequent, keep_frequent
from basketql.options.settings import DEFAULT_MAX_RULES, Settings
from basketql.search.generators import NearGenerators
from basketql.search.limits import Limits

# Larger levels keep every core busy, and their links should not take memory until the run is known to fit.
_ITEMSETS_DESCRIBED_EARLY = 1_000_000


class Itemsets(NamedTuple):
    """The frequent itemsets. `labels` has a table for each level, and `links` one for each level from the second."""

    frequent: Frequent
    levels: Sequence[Level] = ()
    links: Sequence[Table] = ()
    labels: Sequence[Table] = ()
    # Whether --max-length may have left longer itemsets out, and what --kinds counted of them.
    is_cut_short: bool = False
    borders: Table | None = None
    # The ids of the generators, if the search kept to those and their neighbours.
    generators: str = ""
    # Where the itemsets may have too many rules, which must then be counted before they are made.
    rule_limits: Limits | None = None
    # The pairs of the top items that meet at all, if the search has counted them.
    top_pairs: str = ""

    @property
    def members(self) -> str:
        """A row (itemset_id, item_id) for each item of each itemset."""
        return relation("search/itemset_items", items=self.frequent.items, links=self.links)

    def to_count(self, ids: Rowset | None = None) -> str:
        """All of them, or those with these ids, in the form that `count` takes."""
        return relation("search/member_codes", members=self.members, items=self.frequent.items, ids=ids)


def search_limits(baskets: Baskets, frequent: Frequent, settings: Settings) -> Limits:
    """--max-rules is for the rules that are kept. Those that are still to be judged get at least its default."""
    most_rules = max(settings.max_rules, DEFAULT_MAX_RULES) if settings.drops_rules else settings.max_rules
    return Limits(baskets, frequent, replace(settings, max_rules=most_rules))


def find_itemsets(baskets: Baskets, min_count: int, settings: Settings, progress: Progress) -> Itemsets:
    frequent, local = keep_frequent(baskets, min_count), baskets.engine.local
    limits, near = search_limits(baskets, frequent, settings), None
    if settings.searches_generators:
        basket_count = None if frequent.segments else baskets.basket_count
        near = NearGenerators(local, frequent.items, basket_count, settings.max_consequent or 0)
    search = Search(frequent, settings.max_length and settings.max_length + settings.kinds, limits, progress, near)
    described: Future[Itemsets] = Future()
    described.set_result(Itemsets(frequent))
    with Background(local) as background:
        for level in search.run():
            if level.first_id + level.rows <= _ITEMSETS_DESCRIBED_EARLY and settings.allows_length(level.size):
                described = background.start(
                    lambda db, before, new: describe(db, before.result(), new, near), described, level
                )
        progress(Step("Rules", "splitting itemsets"))
        levels = search.levels[: settings.max_length]
        must_count_rules = limits.rules_may_pass(levels)
    itemsets = described.result()
    for level in levels[len(itemsets.levels) :]:
        itemsets = describe(local, itemsets, level, near)
    borders = None
    if len(search.levels) > len(levels):
        borders = local.create("borders", "search/borders", links=_links(local, itemsets, search.levels[-1]))
    return itemsets._replace(
        is_cut_short=bool(borders) if settings.kinds else search.is_cut_short,
        borders=borders,
        generators=near.generators if near else "",
        top_pairs=search.counter.top_pairs,
        rule_limits=limits if must_count_rules else None,
    )


class Search:
    def __init__(
        self,
        frequent: Frequent,
        max_length: int | None,
        limits: Limits,
        progress: Progress,
        near: NearGenerators | None = None,
    ) -> None:
        self.counter = level_counter(frequent, stops_at_pairs=max_length == 2)
        self.near = near
        self.max_length = max_length
        self.limits = limits
        self.progress = progress
        self.levels: list[Level] = []
        self.is_cut_short = False

    def run(self) -> Iterator[Level]:
        counter, level = self.counter, self.counter.singles()
        while True:
            self.progress(Step(f"Level {level.size}", counted(level.rows, "itemset"), done=True))
            if not level.rows:
                return
            self.levels.append(level)
            self.limits.check_itemsets(self.levels)
            yield level
            candidates = counter.candidates(level)
            self.is_cut_short = bool(candidates.total) and level.size == self.max_length
            if self.is_cut_short or not candidates.total:
                return
            self.progress(Step(f"Level {level.size + 1}", f"counting {counted(candidates.total, 'candidate')}"))
            self.limits.look_ahead(self.levels, candidates.total)
            for itemsets in [counter.pairs()] if level.size == 1 else counter.extend(level, candidates):
                self.limits.check_itemsets(self.levels, itemsets)
            level = self.near.keep(level, level.followed_by(itemsets)) if self.near else level.followed_by(itemsets)


def describe(db: DuckDBEngine, shorter: Itemsets, level: Level, near: NearGenerators | None = None) -> Itemsets:
    """With one more level, whose itemsets are linked to their subsets and labelled."""
    if not shorter.levels:
        labels = db.create("labels_1", "search/item_labels", items=shorter.frequent.items)
        return shorter._replace(levels=[level], labels=[labels])
    links = near.links[level.size - 2] if near else _links(db, shorter, level)
    values = {"itemsets": level.itemsets, "shorter": shorter.labels[-1], "singles": shorter.labels[0]}
    labels = db.create(f"labels_{level.size}", "search/labels", **values)
    return shorter._replace(
        levels=[*shorter.levels, level], links=[*shorter.links, links], labels=[*shorter.labels, labels]
    )


def _links(db: DuckDBEngine, shorter: Itemsets, level: Level) -> Table:
    values = {"shorter": shorter.levels[-1].itemsets, "links": shorter.links[-1] if shorter.links else None}
    return db.create(f"links_{level.size}", "search/links", itemsets=level.itemsets, **values)
