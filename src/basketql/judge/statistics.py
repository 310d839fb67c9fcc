"""A rule's p-values, its expected count, and how far it is above every simpler rule."""

from basketql.common.measures import CONFIDENCE, IMPROVEMENT, Counts
from basketql.db.background import Background
from basketql.db.engine import Engine, Rowset, Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.fisher import join_log_ps, log_ps_of
from basketql.judge.sizes import (
    SizeClasses,
    count_rules,
    in_classes,
    size_classes,
    size_parts,
    with_adjusted_p,
    with_expected,
)
from basketql.options.settings import Settings
from basketql.search.rules import Rules


def add_statistics(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    engine = baskets.engine.local
    if "log_p" in rules.details:
        return _add_improvement(engine, rules, settings.non_redundant)
    if settings.non_redundant:
        rules = _add_improvement(engine, rules, only_improving=True)
        return rules.joined_with(join_log_ps(rules, log_ps_of(engine, rules)), "log_p")
    with Background(engine) as background:
        log_ps = background.start(log_ps_of, rules)
        rules = _add_improvement(engine, rules, only_improving=False)
    return rules.joined_with(join_log_ps(rules, log_ps.result()), "log_p")


def add_expected(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    if "expected_count" in rules.details:
        return rules
    classes = size_classes(baskets)
    counts = None if classes.is_one else count_rules(baskets, rules, size_parts(baskets, classes))
    return expected_from(baskets, rules, settings, classes, counts)


def expected_from(
    baskets: Baskets, rules: Rules, settings: Settings, classes: SizeClasses, counts: Rowset | None
) -> Rules:
    """The first parts of `counts` are `size_parts`. One class needs none."""
    by_size = in_classes(baskets, classes, counts) if counts else None
    tested = with_expected(relation("judge/as_tests", rules=rules, columns="*"), by_size, rules.is_reversed)
    details = ["expected_count"]
    if settings.has_statistics:
        tested = with_adjusted_p(tested, classes, baskets.has_customers)
        details.append("adjusted_log_p")
    else:
        tested = f"(SELECT * EXCLUDE (fewest, most) FROM {tested})"
    if by_size:
        return rules.followed_by(baskets.engine.local.copy("adjusted", tested), *details)
    return rules.joined_with(tested, *details)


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
