"""Who bought a rule's items together, and for how much."""

from basketql.count import count_customers, sum_values
from basketql.db.engine import where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.options.settings import Settings
from basketql.search.rules import Rules


def with_customers(baskets: Baskets, rows: object, itemsets: object) -> str:
    """Rules or tests, with the customers of their `itemsets`, if the baskets have any."""
    if not baskets.has_customers:
        return str(rows)
    return relation("judge/customers", rules=rows, customers=count_customers(baskets, itemsets))


def add_customers(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    counted = with_customers(baskets, rules, rules.itemsets.to_count(rules.itemset_ids("itemset_id")))
    table = baskets.engine.copy("with_customers", where(counted, f"customer_count >= {settings.min_customers or 0}"))
    return rules.followed_by(table, "customer_count", "top_customer_baskets")


def add_money(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    assert baskets.values
    itemsets = rules.itemsets.to_count(rules.itemset_ids("itemset_id", "consequent_id"))
    revenues = sum_values(baskets, itemsets, baskets.values)
    return rules.joined_with(relation("judge/money", rules=rules, revenues=revenues), "revenue", "opportunity")
