"""Counts a run's rules again: in held-out baskets, and in folds."""

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count import Parts, count
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.fisher import with_log_p
from basketql.options.settings import Settings
from basketql.search.rules import Rules, thresholds


def _in_parts(baskets: Baskets, rules: Rules, parts: Parts) -> str:
    """The rules, with their four counts in each part."""
    engine, ids = baskets.engine, rules.itemset_ids("itemset_id", "antecedent_id", "consequent_id")
    counts = count(baskets, rules.itemsets.to_count(ids), parts)
    values = {"baskets": baskets.relation, "part": parts.number, "is_segmented": bool(baskets.segments)}
    sizes = engine.gather("encode/part_sizes", **values)
    side_by_side = {
        name: engine.local.create(name, "judge/by_part", rows=rows, key=key, value=value, parts=parts.total)
        for name, rows, key, value in (
            ("counts", counts, "itemset_id", "support_count"),
            ("sizes", sizes, "segment_id", "basket_count"),
        )
    }
    return relation("judge/in_parts", rules=rules, parts=parts.total, **side_by_side)


def _of_part(part: int) -> Counts:
    return Counts(*(f"{name}{part}" for name in Counts._fields))


def add_holdout(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    engine, counts = baskets.engine.local, _of_part(0)
    counted = engine.copy("counted", _in_parts(baskets._replace(relation=baskets.held_out), rules, Parts("0", 1)))
    tested = engine.copy("tested", with_log_p(engine, counted, counts, "holdout_log_p"))
    measures = {"confidence": CONFIDENCE.sql(counts), "lift": LIFT.sql(counts)}
    table = engine.create("validated", "judge/holdout", rules=tested, alpha=settings.alpha, **measures)
    return rules.followed_by(table, "holdout_count", "holdout_confidence", "holdout_lift", "holds")


def add_folds(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    folds = []
    for test in map(_of_part, range(settings.folds or 0)):
        training = Counts(*(f"({total} - {part})" for total, part in zip(Counts(), test, strict=True)))
        folds.append((training, " AND ".join(filter(None, thresholds(settings, training))), LIFT.sql(test)))
    counted = _in_parts(baskets, rules, Parts("part", len(folds)))
    table = baskets.engine.local.create("validated", "judge/folds", rules=counted, folds=folds, settings=settings)
    return rules.followed_by(table, "folds_found", "folds_held")
