"""Which rules are more than chance, and more than a simpler rule."""

import math
from collections.abc import Sequence

from basketql.common.measures import LIFT, Counts
from basketql.count.level import Level
from basketql.db.background import Background
from basketql.db.duckdb_engine import Engine, Table
from basketql.db.templates import relation, render
from basketql.judge.fisher import join_log_ps, log_ps_of, with_log_p
from basketql.search.rules import Rules


def add_statistics(
    engine: Engine, rules: Rules, levels: Sequence[Level], links: Sequence[Table], only_improving: bool
) -> Rules:
    if "log_p" in rules.details:
        return _add_improvement(engine, rules, levels, links, only_improving)
    with Background(engine.local) as background:
        log_ps = background.start(log_ps_of, str(rules))
        rules = _add_improvement(engine, rules, levels, links, only_improving)
    return rules.joined_with(join_log_ps(str(rules), log_ps.result()), "log_p")


def keep_significant(engine: Engine, rules: Rules, links: Sequence[Table], segments: str, alpha: float) -> Rules:
    """Webb (2008): the sides are associated, and so is each item of the antecedent among the baskets of the others."""
    (segment_count,) = engine.row("db/count", relation=segments)
    # The critical values are far below a half, so a rule that is no commoner than chance needs no test.
    above_chance = f"(SELECT * FROM {rules} WHERE {LIFT.sql(Counts())} > 1)"
    values = {"segments": segments, "log_alpha": math.log(alpha / segment_count)}
    associated = engine.create(
        "associated", "judge/associated", rules=f"({with_log_p(engine, above_chance)})", **values
    )
    tests = engine.create("item_tests", "judge/item_tests", rules=associated, links=links)
    tested = with_log_p(engine, str(tests), Counts(consequent="with_consequent", baskets="others"))
    return rules.followed_by(
        engine.create("significant", "judge/significant", rules=associated, tests=f"({tested})"), "log_p"
    )


def _add_improvement(
    engine: Engine, rules: Rules, levels: Sequence[Level], links: Sequence[Table], only_improving: bool
) -> Rules:
    """Down the levels to find every simpler rule, and up again to carry the best confidence among them."""
    (last_id,) = engine.run(f"SELECT coalesce(max(antecedent_id), 0) FROM {rules}")[0]
    antecedents = [level for level in levels if level.first_id <= last_id]
    # Every link is a rule with one item on the right. Where most are needed, all are taken.
    has_one_item = f"consequent_id < {levels[0].rows}"
    (singles,) = engine.row("db/count", relation=rules, condition=has_one_item)
    takes_links = 4 * singles > sum(table.rows for table in links[: len(antecedents)])
    others = f"(SELECT * FROM {rules} WHERE NOT {has_one_item})" if takes_links else str(rules)

    competing: dict[int, list[object]] = {level.size: [] for level in antecedents}
    longer = None
    for level in reversed(antecedents):
        if takes_links:
            competing[level.size].append(relation("judge/links_as_rules", links=links[level.size - 1]))
        if not takes_links or singles < rules.rows:
            longer = engine.create(
                "competing", "judge/simpler_rules", rules=others, level=level, longer=longer, links=links
            )
            competing[level.size].append(longer)
    bests: list[Table] = []
    for size, parts in competing.items():
        values = {"shorter": bests[-1], "links": links[size - 2]} if bests else {"shorter": None}
        bests.append(engine.create("best_simpler", "judge/best_simpler", rules=parts, **values))
    improved = render("judge/improvement", rules=rules, bests=bests, only_improving=only_improving)
    if only_improving:
        return rules.followed_by(engine.create("improved", "db/select", select=improved), "improvement")
    return rules.joined_with(improved, "improvement")
