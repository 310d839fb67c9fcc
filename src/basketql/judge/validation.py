"""Counts a run's rules again: in held-out baskets, and in folds."""

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count import Parts, count
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.sizes import count_and_test, size_classes
from basketql.options.settings import Settings
from basketql.search.rules import Rules, thresholds


def _in_parts(baskets: Baskets, rules: Rules, parts: Parts) -> str:
    """The rules, with their four counts in each part."""
    engine, counts = baskets.engine, count(baskets, rules.to_count(), parts)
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
    engine, held_out = baskets.engine.local, baskets.recounted(baskets.held_out)
    columns = "itemset_id, antecedent_id, consequent_id, segment_id"
    tests = engine.create("tests", "judge/as_tests", rules=rules.quickest, columns=columns)
    classes = size_classes(held_out)
    tested = engine.copy("tested", count_and_test(held_out, classes, tests, rules.to_count(), rules.is_reversed))
    measures = {"confidence": CONFIDENCE.sql(Counts()), "lift": LIFT.sql(Counts())}
    table = engine.create("validated", "judge/holdout", rules=rules, tests=tested, alpha=settings.alpha, **measures)
    return rules.followed_by(
        table, "holdout_count", "holdout_confidence", "holdout_lift", "holdout_adjusted_lift", "holds"
    )


def add_folds(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    folds = []
    for test in map(_of_part, range(settings.folds or 0)):
        training = Counts(*(f"({total} - {part})" for total, part in zip(Counts(), test, strict=True)))
        folds.append((training, " AND ".join(filter(None, thresholds(settings, training))), LIFT.sql(test)))
    counted = _in_parts(baskets, rules, Parts("part", len(folds)))
    # Rounding must not let a lift of exactly 1 pass for more.
    size_lift = f"{LIFT.sql(Counts(both='expected_count'))} * (1 + 1e-12)"
    values = {"rules": counted, "folds": folds, "settings": settings, "size_lift": size_lift}
    table = baskets.engine.local.create("validated", "judge/folds", **values)
    return rules.followed_by(table, "folds_found", "folds_held")
