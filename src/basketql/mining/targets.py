"""`--if` and `--then`: mines only the baskets that hold a target, and then counts what was found in all."""

from collections.abc import Sequence
from typing import NamedTuple

from basketql.common.errors import InputError, did_you_mean
from basketql.count.level import Level
from basketql.count.recount import Recount
from basketql.db.duckdb_engine import Engine
from basketql.db.templates import relation
from basketql.encode.baskets import Encoded, Frequent, narrowed
from basketql.options.item_names import match_items
from basketql.options.settings import Names, Settings, names_of
from basketql.search.describe import Description
from basketql.search.rules import Filter


class Targets(NamedTuple):
    """The codes of the items, of which an antecedent must hold one, and to which a consequent must keep."""

    antecedent: list[int]
    consequent: list[int]

    def baskets(self, engine: Engine, encoded: Encoded) -> Encoded | None:
        """The baskets that hold a rule, if they are few enough for a second count to pay."""
        holds = " AND ".join(f"list_has_any(codes, {codes})" for codes in self if codes)
        chosen = engine.create("target_baskets", "db/select", select=f"SELECT * FROM {encoded.baskets} WHERE {holds}")
        return narrowed(engine, encoded, str(chosen)) if 2 * chosen.rows <= encoded.basket_count else None

    def filter(self, engine: Engine, description: Description) -> Filter:
        ids = [f"(SELECT item_id FROM {description.items} WHERE code IN {codes})" if codes else "" for codes in self]
        conditions = []
        for side, items in zip(self._fields, ids, strict=True):
            if items:
                itemsets = engine.create(
                    "sides", "mining/targets", **vars(description), ids=items, only=side == "consequent"
                )
                conditions.append(f"{side}_id IN (SELECT itemset_id FROM {itemsets})")
        return Filter(conditions, ids[1])


def find_codes(engine: Engine, encoded: Encoded, name: str) -> list[int]:
    items = relation("encode/named_items", catalog=encoded.catalog, labels=encoded.labels)
    if found := match_items(engine.run, items, name):
        return found
    known = engine.run(f"SELECT DISTINCT unnest([item_key, label]) FROM {items} LIMIT 200000")
    raise InputError(f'There is no item "{name}" in the source.{did_you_mean(name, (row[0] for row in known))}')


def find_targets(engine: Engine, encoded: Encoded, settings: Settings) -> Targets | None:
    def codes(names: Names) -> list[int]:
        return [code for name in names_of(names) for code in find_codes(engine, encoded, name)]

    return Targets(codes(settings.if_), codes(settings.then)) if settings.is_targeted else None


def count_in_all(
    engine: Engine, encoded: Encoded, frequent: Frequent, levels: Sequence[Level]
) -> tuple[Frequent, list[Level]]:
    """An itemset without a target is in other baskets too."""
    wanted = f"(SELECT range AS itemset_id FROM range({sum(level.rows for level in levels)}))"
    counts = Recount(engine, encoded, frequent, levels, wanted).in_parts(encoded.baskets)

    def corrected(table: object, size: int) -> Level:
        key = "itemset_id" if size > 1 else "item_id"
        itemsets = engine.create(
            "corrected", "count/recount/corrected", table=table, counts=counts, key=key, is_numbered=size > 1
        )
        first_id = levels[size - 1].first_id
        return Level(size, first_id, itemsets.numbered("itemset_id", first_id) if size > 1 else itemsets)

    items = corrected(frequent.items, 1).itemsets
    return frequent._replace(items=items), [corrected(level.itemsets, level.size) for level in levels]
