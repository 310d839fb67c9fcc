"""`--if` and `--then`: mines only the baskets that hold a target, and then counts what was found in all."""

from dataclasses import replace

from basketql.common.errors import InputError, did_you_mean
from basketql.count import count
from basketql.db.engine import Table, where
from basketql.encode.baskets import Baskets
from basketql.options.item_names import match_items
from basketql.options.settings import Settings
from basketql.options.values import names_of
from basketql.search.itemsets import Itemsets
from basketql.search.rules import Filter


def find_codes(baskets: Baskets, name: str) -> list[int]:
    engine, items = baskets.engine.local, baskets.named_items
    if found := match_items(engine.run, items, name):
        return found
    known = engine.rows("db/distinct", value="unnest([item_key, label])", rows=items, most=200_000)
    raise InputError(f'There is no item "{name}" in the source.{did_you_mean(name, (row[0] for row in known))}')


class Targets:
    """Without either option, it changes nothing."""

    def __init__(self, baskets: Baskets, settings: Settings) -> None:
        # An antecedent must hold one of its side's items, and a consequent must keep to those of its side.
        self._codes = {
            side: ", ".join({str(code): None for name in names_of(names) for code in find_codes(baskets, name)})
            for side, names in (("antecedent", settings.if_), ("consequent", settings.then))
            if names
        }
        self._all = self.baskets = baskets
        if self._codes:
            dialect = baskets.engine.dialect
            holds = " AND ".join(
                f"{dialect.overlap}(codes, {dialect.array}({codes}))" for codes in self._codes.values()
            )
            chosen = baskets.engine.copy("target_baskets", where(baskets.relation, holds))
            # Only then does a second count pay. Keeping to generators, which needs all baskets, often pays more.
            if (10 if self._shortened(settings).searches_generators else 2) * chosen.rows <= baskets.basket_count:
                self.baskets = baskets.recounted(chosen)

    def _shortened(self, settings: Settings) -> Settings:
        """A consequent has no more items than there are targets."""
        if "consequent" not in self._codes or not settings.non_redundant:
            return settings
        targets = self._codes["consequent"].count(",") + 1
        return replace(settings, max_consequent=min(settings.max_consequent or targets, targets))

    def search_settings(self, settings: Settings) -> Settings:
        """Among the baskets of a target, other itemsets are generators than among all."""
        return self._shortened(settings) if self.baskets is self._all else replace(settings, non_redundant=False)

    def count_in_all(self, itemsets: Itemsets) -> Itemsets:
        """An itemset without a target is in other baskets too."""
        if self.baskets is self._all or not itemsets.levels:
            return itemsets
        engine, counts = self._all.engine.local, count(self._all, itemsets.to_count())

        def corrected(rows: Table, **ids: str) -> Table:
            return engine.create("corrected", "mining/corrected", rows=rows, counts=counts, ids=ids)

        return itemsets._replace(
            frequent=itemsets.frequent._replace(items=self.items_in_all(itemsets.frequent.items)),
            levels=[x._replace(itemsets=corrected(x.itemsets, support_count="itemset_id")) for x in itemsets.levels],
            links=[corrected(x, support_count="itemset_id", subset_count="subset_id") for x in itemsets.links],
            labels=[corrected(x, support_count="itemset_id") for x in itemsets.labels],
        )

    def items_in_all(self, items: Table) -> Table:
        if self.baskets is self._all:
            return items
        return self._all.engine.local.create("items", "mining/corrected_items", items=items, baskets=self._all)

    def ids(self, items: Table) -> dict[str, str]:
        """For each side that has targets, a SELECT of their ids."""
        return {side: f"(SELECT item_id FROM {items} WHERE code IN ({codes}))" for side, codes in self._codes.items()}

    def filter(self, itemsets: Itemsets) -> Filter:
        engine, ids = self._all.engine.local, self.ids(itemsets.frequent.items)
        conditions = []
        for side, wanted in ids.items():
            sides = engine.create(
                "sides", "mining/targets", members=itemsets.members, ids=wanted, only=side == "consequent"
            )
            conditions.append(f"{side}_id IN (FROM {sides})")
        return Filter(conditions, ids.get("consequent", ""))
