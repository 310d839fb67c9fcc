"""Finds the rules that apply to each basket, level by level through the prefixes of their antecedents."""

from basketql.common.errors import InputError
from basketql.db.engine import Engine, Table, Values
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.use.recommend.matching import Matching
from basketql.use.recommend.stored import Offers

_BASKETS_IN_SLICE = 25_000


def score_baskets(source: Baskets, offers: Offers, matching: Matching, limit: int) -> Table:
    """A basket that no rule applies to gets companions, if the run has them."""
    engine, (rules, members, companions, *_) = source.engine.local, offers
    keys = engine.copy("keys", matching.keys(source.dictionary, offers.items, offers.ancestors))
    useful = engine.create("useful_rules", "use/recommend/useful_rules", rules=rules, members=members)
    nodes = engine.create("nodes", "use/recommend/nodes", rules=useful, members=members)
    values = {"rules": useful, "nodes": nodes, "limit": limit}
    codes = engine.create("codes", "use/recommend/codes", keys=keys, **values)
    if not keys.rows if companions else useful.rows and not codes.rows:
        raise InputError("No item of the source is in a rule of the run. Is --item the column that was mined?")
    baskets = engine.copy("scored", source.relation).numbered("basket_no", type_name="BIGINT")
    with engine.joining_as_written():
        bests, by_companions = [], []
        for start in range(0, baskets.rows, _BASKETS_IN_SLICE):
            some = baskets.slice(start, _BASKETS_IN_SLICE)
            bests.append(_best_rules(engine, relation("use/recommend/baskets", baskets=some, codes=codes), values))
            if companions:
                held = relation("use/recommend/unserved", baskets=some, best=bests[-1], keys=keys)
                offered = {"companions": companions, "are_attributes": matching.are_attributes, "limit": limit}
                by_companions.append(engine.create("filled", "use/recommend/companions", held=held, **offered))
        found = {"bests": bests, "by_companions": by_companions}
        return engine.create("recommendations", "use/recommend/stored", rules=rules, baskets=baskets, **found)


def _best_rules(engine: Engine, baskets: str, values: Values) -> Table:
    with engine.dropping_tables() as kept:
        chosen = engine.copy("slice", baskets)
        matches: list[Table] = []
        while not matches or matches[-1].rows:
            shorter = matches[-1] if matches else None
            matches.append(engine.create("matches", "use/recommend/matches", baskets=chosen, shorter=shorter, **values))
        kept.append(best := engine.create("best", "use/recommend/best", baskets=chosen, matches=matches, **values))
    return best
