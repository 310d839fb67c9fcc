"""Who bought a rule's items together, and for how much."""

from basketql.count import occurrences
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets
from basketql.options.settings import Settings
from basketql.search.rules import Rules


def _count_customers(baskets: Baskets, itemsets: object) -> str:
    """Rows of (itemset_id, customer_count, top_customer_baskets, repeats, repeat_pairs)."""
    engine, counts = baskets.engine, list[Table]()
    for some, rows in occurrences(baskets, itemsets, "customer"):
        customers = engine.create("customers", "judge/customer_numbers", baskets=some)
        counts.append(engine.create("counts", "judge/customer_counts", occurrences=rows, customers=customers))
        engine.drop(customers)
    return relation("judge/customer_totals", counts=counts)


def with_customers(baskets: Baskets, rows: object, itemsets: object) -> str:
    """Rules or tests, with the customers of their `itemsets`, if the baskets have any."""
    if not baskets.has_customers:
        return str(rows)
    return relation("judge/customers", rules=rows, customers=_count_customers(baskets, itemsets))


def add_customers(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    counted = with_customers(baskets, rules, rules.itemsets.to_count(rules.itemset_ids("itemset_id")))
    table = baskets.engine.copy("with_customers", where(counted, f"customer_count >= {settings.min_customers or 0}"))
    return rules.followed_by(table, "customer_count", "top_customer_baskets")


def add_money(baskets: Baskets, rules: Rules, settings: Settings) -> Rules:
    engine, revenues = baskets.engine, list[Table]()
    members = engine.copy("members", rules.itemsets.to_count(rules.itemset_ids("itemset_id", "consequent_id")))
    for some, rows in occurrences(baskets, members, "basket_id"):
        values = engine.create("prices", "judge/basket_values", baskets=some, values=baskets.values, members=members)
        revenues.append(engine.create("revenue", "judge/revenue", occurrences=rows, members=members, values=values))
        engine.drop(values)
    table = engine.create("valued", "judge/money", rules=rules, revenues=revenues)
    return rules.followed_by(table, "revenue", "opportunity")
