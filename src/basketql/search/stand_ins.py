"""Itemsets that are in exactly the same baskets are counted once, as the longest of them."""

from basketql.db.engine import Table
from basketql.db.templates import relation
from basketql.search.rules import Rules


class StandIns:
    """For the itemsets in these columns of the rules. It holds only in the baskets that were mined."""

    def __init__(self, rules: Rules, *columns: str) -> None:
        itemsets, engine = rules.itemsets, rules.itemsets.frequent.engine.local
        self.table = engine.create(
            "stand_ins", "search/stand_ins", ids=rules.itemset_ids(*columns), links=itemsets.links
        )
        self.to_count = itemsets.to_count(f"(SELECT stand_in_id AS itemset_id FROM {self.table})")

    def for_each_itemset(self, counts: Table) -> str:
        return relation("search/for_each_itemset", stand_ins=self.table, counts=counts)
