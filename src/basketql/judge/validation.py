"""Stages that count a run's rules again: by customer, in held-out baskets, in folds, and in money."""

from basketql.common.measures import CONFIDENCE, LIFT, Counts
from basketql.count.recount import Recount
from basketql.db.duckdb_engine import Engine
from basketql.db.templates import relation
from basketql.encode.baskets import Encoded
from basketql.judge.fisher import with_log_p
from basketql.options.settings import Settings
from basketql.search.found import Found
from basketql.search.rules import Rules, thresholds


def _recount(engine: Engine, encoded: Encoded, found: Found, *columns: str) -> Recount:
    wanted = engine.create("wanted", "judge/sides", rules=found.rules.without_joins or found.rules, columns=columns)
    return Recount(engine, encoded, found.frequent, found.levels, str(wanted))


def _in_parts(engine: Engine, encoded: Encoded, found: Found, baskets: str, parts: int) -> str:
    counts = _recount(engine, encoded, found, "itemset_id", "antecedent_id", "consequent_id").in_parts(baskets, parts)
    values = {"parts": parts, "part": "part" if parts > 1 else "0", "is_segmented": bool(found.frequent.segments)}
    sizes = engine.create("part_sizes", "judge/part_sizes", baskets=baskets, **values)
    return relation("judge/in_parts", rules=found.rules, counts=counts, sizes=sizes, parts=parts)


def _of_part(part: int) -> Counts:
    return Counts(*(f"{name}{part}" for name in Counts._fields))


def add_customers(engine: Engine, encoded: Encoded, found: Found, settings: Settings) -> Rules:
    customers = _recount(engine, encoded, found, "itemset_id").customers()
    values = {"rules": found.rules, "customers": customers, "least": settings.min_customers or 0}
    table = engine.create("with_customers", "judge/customers", **values)
    return found.rules.followed_by(table, "customer_count", "top_customer_baskets")


def add_holdout(engine: Engine, encoded: Encoded, found: Found, settings: Settings) -> Rules:
    counts = _of_part(0)
    counted = engine.create(
        "counted", "db/select", select=f"FROM {_in_parts(engine, encoded, found, str(encoded.held_out), 1)}"
    )
    tested = engine.create("tested", "db/select", select=with_log_p(engine, str(counted), counts, "holdout_log_p"))
    measures = {"confidence": CONFIDENCE.sql(counts), "lift": LIFT.sql(counts)}
    table = engine.create("validated", "judge/holdout", rules=tested, alpha=settings.alpha, **measures)
    return found.rules.followed_by(table, "holdout_count", "holdout_confidence", "holdout_lift", "holds")


def add_folds(engine: Engine, encoded: Encoded, found: Found, settings: Settings) -> Rules:
    folds = []
    for test in map(_of_part, range(settings.folds or 0)):
        training = Counts(*(f"({total} - {part})" for total, part in zip(Counts(), test, strict=True)))
        folds.append((training, " AND ".join(filter(None, thresholds(settings, training))), LIFT.sql(test)))
    counted = _in_parts(engine, encoded, found, encoded.baskets, len(folds))
    table = engine.create("validated", "judge/folds", rules=counted, folds=folds, settings=settings)
    return found.rules.followed_by(table, "folds_found", "folds_held")


def add_money(engine: Engine, encoded: Encoded, found: Found, settings: Settings) -> Rules:
    members = relation("search/itemset_items", **vars(found.description))
    revenues = _recount(engine, encoded, found, "itemset_id", "consequent_id").revenues(members)
    table = engine.create("valued", "judge/money", rules=found.rules, revenues=revenues)
    return found.rules.followed_by(table, "revenue", "opportunity")
