"""One run, from encoded baskets to labelled itemsets and judged rules in scratch tables."""

from dataclasses import replace
from functools import partial

from basketql.common.errors import LimitError
from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.count.plan import choose_plan
from basketql.db.background import Background
from basketql.db.duckdb_engine import Engine
from basketql.encode.baskets import Encoded, Segments, count_segments, keep_frequent
from basketql.mining.mined import Mined
from basketql.mining.overview import size_counts, top_pairs
from basketql.mining.targets import Targets, count_in_all, find_targets
from basketql.options.settings import DEFAULT_MAX_RULES, Settings
from basketql.search.describe import Description
from basketql.search.found import Found
from basketql.search.levels import Search
from basketql.search.limits import Limits, TooLargeError
from basketql.search.rules import Filter, make_rules

# Larger levels keep every core busy, and their links should not take memory until the run is known to fit.
_ITEMSETS_DESCRIBED_EARLY = 1_000_000
# A refusal must stay quick, so a remedy is tried only up to these.
_TRIAL_ITEMSETS, _TRIAL_RULES = 500_000, 5_000_000


def mine_baskets(engine: Engine, encoded: Encoded, settings: Settings, progress: Progress) -> Mined:
    with engine.joining_as_written():
        try:
            return _mine(engine, encoded, settings, progress)
        except TooLargeError as error:
            from basketql.mining.large_baskets import large_baskets_remedy

            progress(Step("Advice", "looking for large baskets"))
            most_itemsets, most_rules = (
                min(settings.max_itemsets, _TRIAL_ITEMSETS),
                min(settings.max_rules, _TRIAL_RULES),
            )
            trial = partial(
                _mine,
                engine,
                settings=replace(settings, max_itemsets=most_itemsets, max_rules=most_rules),
                progress=lambda step: None,
            )
            large = large_baskets_remedy(engine, encoded, error.min_count, trial)
            raise LimitError("\n".join(filter(None, [error.reason, large, error.remedies]))) from None


def _mine(engine: Engine, encoded: Encoded, settings: Settings, progress: Progress) -> Mined:
    miner = Miner(engine, encoded, count_segments(engine, encoded, settings), find_targets(engine, encoded, settings))
    asked = settings
    if settings.top:
        from basketql.mining.top import at_count, top_count

        count = top_count(engine, encoded, settings, lambda trial: miner.find(trial, lambda step: None), progress)
        settings = at_count(settings, count)
    with Background(engine.local) as background:
        sizes = background.start(size_counts, encoded)
        found = miner.measure(miner.find(settings, progress), settings, progress)
    progress(Step("Rules", counted(found.rules.rows, "rule"), done=True))

    min_count = settings.min_count_among(encoded.basket_count)
    is_plain = not miner.segments and not miner.targets
    exclusions = None
    if settings.exclusions:
        from basketql.judge.exclusions import find_exclusions

        progress(Step("Repulsion", "testing pairs"))
        frequent = found.frequent if is_plain else keep_frequent(engine, encoded, min_count)
        exclusions = find_exclusions(engine, encoded, frequent, settings.alpha)
    hints = []
    if not found.rules.rows or found.rules.rows < (asked.top or 0):
        from basketql.mining.advice import hints_for

        progress(Step("Advice", "trying lower thresholds"))
        hints = hints_for(engine, encoded, found, asked)
    mined = Mined(engine, encoded, found, settings, exclusions, hints, sizes.result())
    pairs = found.levels[1] if len(found.levels) > 1 else None
    mined.contents["stored_top_pairs"] = top_pairs(engine, encoded, found.frequent if is_plain else None, pairs)
    return mined


class Miner:
    def __init__(self, engine: Engine, encoded: Encoded, segments: Segments | None, targets: Targets | None) -> None:
        self.engine = engine
        self.encoded = encoded
        self.segments = segments
        self.targets = targets
        self.target_baskets = targets.baskets(engine, encoded) if targets else None

    def find(self, settings: Settings, progress: Progress) -> Found:
        """The itemsets, and the rules that every option keeps."""
        engine, encoded, searched = self.engine, self.encoded, self.target_baskets or self.encoded
        segments = self.segments and (self.segments.within(engine, searched) if self.target_baskets else self.segments)
        frequent = keep_frequent(engine, searched, settings.min_count_among(encoded.basket_count), segments)
        # --max-rules is for the rules that are kept. Those that are still to be judged get at least its default.
        most_rules = max(settings.max_rules, DEFAULT_MAX_RULES) if settings.drops_rules else settings.max_rules
        one_more = settings.max_length + 1 if settings.kinds and settings.max_length else settings.max_length
        limits = Limits(engine, searched, frequent, replace(settings, max_rules=most_rules))
        search = Search(engine, frequent, replace(settings, max_length=one_more), choose_plan(engine, frequent), limits)

        description = Description(frequent.items)
        with Background(engine.local) as background:
            described = 0
            for level in search.run(progress):
                is_small = level.first_id + level.rows <= _ITEMSETS_DESCRIBED_EARLY
                if is_small and not self.target_baskets and settings.allows_length(level.size):
                    background.start(description.add, level)
                    described += 1
            progress(Step("Rules", "splitting itemsets"))
            levels = search.levels[: settings.max_length]
            must_count = limits.rules_may_pass(levels)
        if self.target_baskets and levels:
            frequent, levels = count_in_all(engine, encoded, frequent, levels)
            description = Description(frequent.items)
        for level in levels[described:]:
            description.add(engine, level)
        borders = description.borders(engine, search.levels[-1]) if len(search.levels) > len(levels) else None

        wanted = self.targets.filter(engine, description) if self.targets and levels else Filter()
        basket_count = None if segments else encoded.basket_count
        rules = make_rules(engine, levels, description, basket_count, settings, wanted, limits if must_count else None)
        is_cut_short = bool(borders) if settings.kinds else search.is_cut_short
        found = self._judge(
            Found(frequent, levels, description, rules, rules.rows, is_cut_short, borders), settings, progress
        )
        Limits(engine, encoded, frequent, settings).check_rules(levels, found.rules.rows)
        return found

    def _judge(self, found: Found, settings: Settings, progress: Progress) -> Found:
        engine, rules, links = self.engine, found.rules, found.description.links
        if settings.has_statistics and rules.rows:
            from basketql.judge import significance

            progress(Step("Rules", f"testing {counted(rules.rows, 'rule')}"))
            if settings.significant:
                pooled = f"(SELECT 0 AS segment_id, {self.encoded.item_counts.rows} AS item_count)"
                segments = str(self.segments.table) if self.segments else pooled
                rules = significance.keep_significant(engine, rules, links, segments, settings.alpha)
            rules = significance.add_statistics(engine, rules, found.levels, links, settings.non_redundant)
            found = found._replace(rules=rules)
        if self.encoded.has_customers and found.rules.rows:
            from basketql.judge.validation import add_customers

            progress(Step("Rules", "counting customers"))
            found = found._replace(rules=add_customers(engine, self.encoded, found, settings))
        return found

    def measure(self, found: Found, settings: Settings, progress: Progress) -> Found:
        """The stages that keep every rule."""
        if not found.rules.rows or not (settings.holds_out or settings.folds or self.encoded.values):
            return found
        from basketql.judge import validation

        for is_wanted, stage, activity in (
            (settings.holds_out, validation.add_holdout, "counting held-out baskets"),
            (settings.folds, validation.add_folds, "counting folds"),
            (self.encoded.values, validation.add_money, "adding up values"),
        ):
            if is_wanted:
                progress(Step("Rules", activity))
                found = found._replace(rules=stage(self.engine, self.encoded, found, settings))
        return found
