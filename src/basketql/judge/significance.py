"""Which rules are more than chance, and more than a simpler rule."""

import math

from basketql.common.measures import CONFIDENCE, IMPROVEMENT, LIFT, Counts
from basketql.db.background import Background
from basketql.db.engine import Engine, Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.fisher import join_log_ps, log_ps_of, with_log_p
from basketql.options.settings import Settings
from basketql.search.rules import Rules


def add_statistics(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    engine = baskets.engine.local
    if "log_p" in rules.details:
        return _add_improvement(engine, rules, settings.non_redundant)
    with Background(engine) as background:
        log_ps = background.start(log_ps_of, rules)
        rules = _add_improvement(engine, rules, settings.non_redundant)
    return rules.joined_with(join_log_ps(rules, log_ps.result()), "log_p")


def keep_significant(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    """Webb (2008): the sides are associated, and so is each item of the antecedent among the baskets of the others."""
    engine, segments = baskets.engine.local, baskets.segments and baskets.segments.table
    # The critical values are far below a half, so a rule that is no commoner than chance needs no test.
    associated = engine.create(
        "associated",
        "judge/associated",
        rules=with_log_p(engine, where(rules, f"{LIFT.sql(Counts())} > 1")),
        segments=segments or f"(SELECT 0 AS segment_id, {baskets.item_counts.rows} AS item_count)",
        log_alpha=math.log(settings.alpha / (segments.rows if segments else 1)),
    )
    tests = engine.create("item_tests", "judge/item_tests", rules=associated, links=rules.itemsets.links)
    tested = with_log_p(engine, tests, Counts(consequent="with_consequent", baskets="others"))
    return rules.followed_by(engine.create("significant", "judge/significant", rules=associated, tests=tested), "log_p")


def _confidence(both: str, antecedent: str) -> str:
    return CONFIDENCE.sql(Counts(both, antecedent))


def _add_improvement(engine: Engine, rules: Rules, only_improving: bool) -> Rules:
    """Down the levels to find every simpler rule, and up again to carry the best confidence among them."""
    levels, links = rules.itemsets.levels, rules.itemsets.links
    (last_id,) = engine.run(f"SELECT coalesce(max(antecedent_id), 0) FROM {rules}")[0]
    antecedents = [level for level in levels if level.first_id <= last_id]
    # Every link is a rule with one item on the right. Where most are needed, all are taken.
    has_one_item = f"consequent_id < {levels[0].rows}"
    singles = engine.count(rules, has_one_item)
    takes_links = 4 * singles > sum(table.rows for table in links[: len(antecedents)])
    others = where(rules, f"NOT {has_one_item}" * takes_links)

    competing: dict[int, list[object]] = {level.size: [] for level in antecedents}
    longer = None
    for level in reversed(antecedents):
        if takes_links:
            competing[level.size].append(
                relation("judge/links_as_rules", links=links[level.size - 1], confidence=_confidence)
            )
        if not takes_links or singles < rules.rows:
            longer = engine.create(
                "competing",
                "judge/simpler_rules",
                rules=others,
                level=level,
                longer=longer,
                links=links,
                confidence=_confidence,
            )
            competing[level.size].append(longer)
    bests: list[Table] = []
    for size, parts in competing.items():
        values = {"shorter": bests[-1], "links": links[size - 2]} if bests else {"shorter": None}
        bests.append(engine.create("best_simpler", "judge/best_simpler", rules=parts, **values))
    improved = relation(
        "judge/improvement",
        rules=rules,
        bests=bests,
        only_improving=only_improving,
        improvement=IMPROVEMENT.sql(Counts()),
    )
    if only_improving:
        return rules.followed_by(engine.copy("improved", improved), "improvement")
    return rules.joined_with(improved, "improvement")
