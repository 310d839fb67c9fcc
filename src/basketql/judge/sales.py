"""Who bought a rule's items together, and for how much."""

from basketql.count import count_customers, sum_values
from basketql.db.engine import where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.options.settings import Settings
from basketql.search.rules import Rules
from basketql.search.stand_ins import StandIns


def with_customers(baskets: Baskets, rows: object, itemsets: object) -> str:
    """Rules or tests, with the customers of their `itemsets`, if the baskets have any."""
    if not baskets.has_customers:
        return str(rows)
    return relation("judge/customers", rules=rows, customers=count_customers(baskets, itemsets))


def add_customers(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    stand_ins = StandIns(rules, "itemset_id")
    customers = stand_ins.for_each_itemset(count_customers(baskets, stand_ins.to_count))
    counted = relation("judge/customers", rules=rules, customers=customers)
    table = baskets.engine.copy("with_customers", where(counted, f"customer_count >= {settings.min_customers or 0}"))
    return rules.followed_by(table, "customer_count", "top_customer_baskets")


def add_money(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    assert baskets.values
    stand_ins = StandIns(rules, "itemset_id", "consequent_id")
    values = {"of_items": sum_values(baskets, stand_ins.to_count, baskets.values), "stand_ins": stand_ins.table}
    revenues = baskets.engine.create("revenues", "judge/revenues", members=rules.itemsets.to_count(), **values)
    return rules.joined_with(relation("judge/money", rules=rules, revenues=revenues), "revenue", "opportunity")
