"""Counts a run's rules again: in held-out baskets, and in folds."""

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count import Parts
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.judge.sizes import count_and_test, count_rules, size_classes, size_parts
from basketql.judge.statistics import expected_from
from basketql.options.settings import Settings
from basketql.search.rules import ITEMSET_AND_SIDES, Rules, thresholds


def _of_part(part: int) -> Counts:
    return Counts(*(f"{name}{part}" for name in Counts._fields))


def add_holdout(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    engine, held_out = baskets.engine.local, baskets.recounted(baskets.held_out)
    columns = "itemset_id, antecedent_id, consequent_id, segment_id"
    tests = engine.create("tests", "judge/as_tests", rules=rules.quickest, columns=columns)
    classes = size_classes(held_out)
    itemsets = rules.itemsets.to_count(rules.itemset_ids(*ITEMSET_AND_SIDES))
    tested = engine.copy("tested", count_and_test(held_out, classes, tests, itemsets, rules.is_reversed))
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
    # The classes of size are counted with the same bitmaps.
    classes, needs_expected = size_classes(baskets), "expected_count" not in rules.details
    sizes = [size_parts(baskets, classes)] if needs_expected and not classes.is_one else []
    counts = baskets.engine.local.copy("by_part", count_rules(baskets, rules, *sizes, Parts("part", len(folds))))
    if needs_expected:
        rules = expected_from(baskets, rules, settings, classes, counts if sizes else None)
    first = sum(parts.total for parts in sizes)
    counted = relation("judge/in_parts", rules=rules, counts=counts, first=first, parts=len(folds))
    # Rounding must not let a lift of exactly 1 pass for more.
    size_lift = f"{LIFT.sql(Counts(both='expected_count'))} * (1 + 1e-12)"
    values = {"rules": counted, "folds": folds, "settings": settings, "size_lift": size_lift}
    table = baskets.engine.local.create("validated", "judge/folds", **values)
    return rules.followed_by(table, "folds_found", "folds_held")
