"""One run, from baskets to labelled itemsets and judged rules in scratch tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from basketql.common.errors import LimitError
from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.db.background import Background
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import keep_frequent, with_segments
from basketql.judge import pairs, sales, statistics, validation
from basketql.judge.item_sizes import ItemSizes, item_sizes
from basketql.mining.finished_run import Extras, FinishedRun
from basketql.mining.targets import Targets
from basketql.options.settings import Settings
from basketql.search.itemsets import find_itemsets
from basketql.search.limits import Limits, TooLargeError
from basketql.search.rules import Rules, make_rules
lazy from basketql.judge.companions import find_companions
lazy from basketql.judge.contrasts import find_contrasts
lazy from basketql.judge.exclusions import find_exclusions
lazy from basketql.mining.advice import hints_for
lazy from basketql.mining.large_baskets import large_baskets_remedy
lazy from basketql.mining.significant import find_significant
lazy from basketql.mining.top import at_count, top_count

# A refusal must stay quick, so a remedy is tried only up to these.
_TRIAL_ITEMSETS, _TRIAL_RULES = 500_000, 5_000_000


class Stage(NamedTuple):
    is_wanted: Callable[[Baskets, Settings], object]
    activity: str
    apply: Callable[[Baskets, Rules, Settings], Rules]


# These may drop rules, so each trial of --top has them too.
_FILTERS = (
    Stage(lambda _, settings: settings.has_statistics, "comparing with simpler rules", statistics.add_statistics),
    Stage(lambda baskets, _: baskets.has_customers, "counting customers", sales.add_customers),
)
_MEASUREMENTS = (
    Stage(lambda _, settings: settings.folds, "counting folds", validation.add_folds),
    Stage(
        lambda baskets, settings: settings.has_statistics or baskets.values,
        "allowing for basket size",
        statistics.add_expected,
    ),
    Stage(lambda _, settings: settings.holds_out, "counting held-out baskets", validation.add_holdout),
    Stage(lambda baskets, _: baskets.values, "adding up values", sales.add_money),
)


class Miner:
    def __init__(self, baskets: Baskets, settings: Settings) -> None:
        self.baskets = with_segments(baskets, settings)
        self.targets = Targets(self.baskets, settings)

    def find(self, settings: Settings, progress: Progress = lambda step: None) -> Rules:
        """The rules that every option keeps, with their itemsets."""
        baskets, targets = self.baskets, self.targets
        if settings.significant:
            rules = find_significant(baskets, targets, settings, progress)
        else:
            min_count = settings.min_count_among(baskets.basket_count)
            itemsets = find_itemsets(targets.baskets, min_count, targets.search_settings(settings), progress)
            itemsets = targets.count_in_all(itemsets)
            rules = make_rules(itemsets, baskets.basket_count, settings, targets.filter(itemsets))
        rules = self._judge(_FILTERS, rules, settings, progress)
        Limits(baskets, rules.itemsets.frequent, settings).check_rules(rules.itemsets.levels, rules.rows)
        return rules

    def _judge(self, stages: tuple[Stage, ...], rules: Rules, settings: Settings, progress: Progress) -> Rules:
        for stage in stages:
            if rules.rows and stage.is_wanted(self.baskets, settings):
                progress(Step("Rules", stage.activity))
                rules = stage.apply(self.baskets, rules, settings)
        return rules

    def run(self, asked: Settings, progress: Progress = lambda step: None) -> FinishedRun:
        baskets, settings = self.baskets, asked
        if asked.top:
            settings = at_count(asked, top_count(baskets, asked, self.find, progress))
        min_count = settings.min_count_among(baskets.basket_count)
        with Background(baskets.engine.local) as background:
            counting = background.start(item_sizes(baskets, min_count).counted_in)
            rules = self._judge(_MEASUREMENTS, self.find(settings, progress), settings, progress)
        sizes = counting.result()
        progress(Step("Rules", counted(rules.rows, "rule"), done=True))
        hints = []
        if not rules.rows or rules.rows < (asked.top or 0):
            progress(Step("Advice", "trying lower thresholds"))
            hints = hints_for(baskets, rules, asked)
        return FinishedRun(baskets, rules, settings, sizes, self._extras(rules, sizes, settings, progress), hints)

    def _extras(self, rules: Rules, sizes: ItemSizes, settings: Settings, progress: Progress) -> Extras:
        baskets, exclusions, contrasts, companions = self.baskets, None, None, None
        # Only a plain run's items and pairs are those of all the baskets.
        plain = None if baskets.segments or settings.is_targeted else rules.itemsets
        known_pairs = plain.levels[1].itemsets if plain and len(plain.levels) > 1 else None
        if settings.exclusions:
            progress(Step("Repulsion", "testing pairs"))
            min_count = settings.min_count_among(baskets.basket_count)
            frequent = plain.frequent if plain else keep_frequent(baskets.pooled, min_count)
            exclusions = find_exclusions(baskets.pooled, frequent, known_pairs, sizes, settings.alpha)
        if baskets.segments:
            progress(Step("Contrasts", "comparing segments"))
            contrasts = find_contrasts(baskets, rules, sizes.classes, settings.alpha)
        if settings.companions:
            progress(Step("Companions", "counting every pair"))
            companions = find_companions(baskets.pooled, settings.companions)
        items = plain.frequent.items if plain else None
        top_pairs = pairs.top_pairs(baskets, items, known_pairs, rules.itemsets.top_pairs)
        return Extras(top_pairs, exclusions, contrasts, companions)


def mine_baskets(baskets: Baskets, settings: Settings, progress: Progress) -> FinishedRun:
    with baskets.engine.local.joining_as_written():
        try:
            return Miner(baskets, settings).run(settings, progress)
        except TooLargeError as error:
            progress(Step("Advice", "looking for large baskets"))
            trial = replace(settings, max_itemsets=min(settings.itemset_limit, _TRIAL_ITEMSETS))
            trial = replace(trial, max_rules=min(settings.max_rules, _TRIAL_RULES), companions=None)
            large = large_baskets_remedy(baskets, error.min_count, lambda fewer: Miner(fewer, trial).run(trial))
            raise LimitError("\n".join(filter(None, [error.reason, large, error.remedies]))) from None
