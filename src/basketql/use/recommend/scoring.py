"""Finds the rules that apply to each basket, level by level through the prefixes of their antecedents."""

from basketql.common.errors import InputError
from basketql.db.engine import Table
from basketql.encode.baskets import Baskets

_BASKETS_IN_SLICE = 25_000


def score_baskets(source: Baskets, rules: Table, members: Table, keys: str, limit: int) -> Table:
    """`keys` has the run's items that each code of the baskets stands for."""
    engine = source.engine.local
    useful = engine.create("useful_rules", "use/recommend/useful_rules", rules=rules, members=members)
    nodes = engine.create("nodes", "use/recommend/nodes", rules=useful, members=members)
    values = {"rules": useful, "nodes": nodes}
    codes = engine.create("codes", "use/recommend/codes", keys=keys, **values)
    if useful.rows and not codes.rows:
        raise InputError("No item of the source is in a rule of the run. Is --item the column that was mined?")
    baskets = engine.copy("scored", source.relation).numbered("basket_no", type_name="BIGINT")
    with engine.joining_as_written():
        bests = []
        for start in range(0, baskets.rows, _BASKETS_IN_SLICE):
            with engine.dropping_tables() as kept:
                chosen = engine.create(
                    "slice", "use/recommend/baskets", baskets=baskets.slice(start, _BASKETS_IN_SLICE), codes=codes
                )
                matches: list[Table] = []
                while not matches or matches[-1].rows:
                    shorter = matches[-1] if matches else None
                    matches.append(
                        engine.create("matches", "use/recommend/matches", baskets=chosen, shorter=shorter, **values)
                    )
                kept.append(
                    engine.create("best", "use/recommend/best", baskets=chosen, matches=matches, limit=limit, **values)
                )
            bests += kept
        return engine.create("recommendations", "use/recommend/stored", bests=bests, rules=rules, baskets=baskets)
