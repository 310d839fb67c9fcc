"""The naive miner with every option of `mine`, each written from its definition."""

import hashlib
import math
from collections import Counter, defaultdict
from fnmatch import fnmatchcase
from functools import cache
from itertools import combinations

from naive import naive_mine, subsets
from naive_tests import Classes, count, fisher, four_counts


def ratio(above, below):
    return above / below if below else None


def gather(lines, category=(), customer=None, **_):
    """Baskets with their values by item, and the pairs of a value and its ancestor."""
    baskets, shared, totals = {}, Counter(), Counter()
    for line in lines:
        basket = baskets.setdefault(line["basket_id"], {**line, "values": Counter()})
        basket["day"] = min(basket["day"], line["day"])
        members = [line["item"], *(f"{name}={line[name]}" for name in category if line[name])]
        shared.update(map(frozenset, combinations(members, 2)))
        totals.update(members)
        basket["values"].update(dict.fromkeys(members, line["price"]))
        basket["items"] = frozenset(basket["values"])
        basket |= {"size": sum("=" not in item for item in basket["items"]), "customer": line.get(customer)}
    related = {pair for pair, n in shared.items() if 20 * n >= min(totals[member] for member in pair)}
    return list(baskets.values()), related


def draw(basket, customer=None, seed=0, **_):
    text = f"customer {basket[customer]}" if customer and basket[customer] else basket["basket_id"]
    return int.from_bytes(hashlib.md5(f"{seed}:{text}".encode()).digest()[8:], "little")


def is_held_out(basket, options):
    if options.get("holdout"):
        return draw(basket, **options) / 2**64 < options["holdout"]
    return bool(options.get("holdout_from")) and basket["day"] >= options["holdout_from"]


def naive_run(lines, **options):
    """{segment or None: (itemsets, {(antecedent, consequent): {column: value}})}"""
    baskets, _ = gather(lines, **options)
    groups = defaultdict(list, {None: baskets})
    for basket in baskets if options.get("by") else ():
        groups[basket[options["by"]] or "(none)"].append(basket)
    groups = {
        name: group for name, group in groups.items() if not all(is_held_out(basket, options) for basket in group)
    }

    def related(group):
        ids = {basket["basket_id"] for basket in group}
        return gather([line for line in lines if line["basket_id"] in ids], **options)[1]

    classes = [Classes.of([b for b in baskets if is_held_out(b, options) == part]) for part in (False, True)]
    return {name: mine_group(group, related(group), len(groups), *classes, options) for name, group in groups.items()}


def mine_group(group, related, group_count, classes, held_out_classes, options):
    baskets = [basket for basket in group if not is_held_out(basket, options)]
    names = ("min_support", "min_count", "min_confidence", "min_lift", "max_length", "max_antecedent", "max_consequent")
    thresholds = {name: options[name] for name in names if options.get(name)}
    if options.get("top"):
        thresholds["min_count"] = max(thresholds.get("min_count", 2), 2)
    if options.get("significant"):
        thresholds["max_consequent"] = 1
    itemsets, found = naive_mine([basket["items"] for basket in baskets], **thresholds)
    itemsets = {items: n for items, n in itemsets.items() if not any(pair <= items for pair in related)}
    rules = {
        (left, right): {"support_count": values[0], "confidence": values[4], "lift": values[5]}
        for (left, right), values in found.items()
        if left | right in itemsets and is_wanted(left, right, options)
    }
    if options.get("significant"):
        is_significant = significance(baskets, classes, options.get("alpha", 0.05) / group_count)
        rules = {sides: rule for sides, rule in rules.items() if is_significant(*sides)}
    rules = {sides: rule for sides, rule in rules.items() if judge(rule, *sides, baskets, classes, options)}
    if len(rules) >= (options.get("top") or math.inf):
        least = sorted(rule["support_count"] for rule in rules.values())[-options["top"]]
        rules = {sides: rule for sides, rule in rules.items() if rule["support_count"] >= least}
        itemsets = {items: n for items, n in itemsets.items() if n >= least}
    if any(map(options.get, ("if_", "then", "significant", "non_redundant"))) and not options.get("kinds"):
        itemsets = {items: itemsets[items] for left, right in rules for items in (left, right, left | right)}
    if options.get("holdout") or options.get("holdout_from"):
        add_holdout(rules, [basket for basket in group if is_held_out(basket, options)], held_out_classes, options)
    for sides, rule in rules.items():
        if options.get("folds"):
            add_folds(rule, *sides, baskets, options)
        if options.get("value"):
            add_money(rule, *sides, baskets)
    return itemsets, rules


def is_wanted(left, right, options):
    def is_named(item, option):
        return not options.get(option) or any(fnmatchcase(item, name) for name in options[option])

    return any(is_named(item, "if_") for item in left) and all(is_named(item, "then") for item in right)


def significance(baskets, classes, alpha):
    items = len(frozenset().union(*(basket["items"] for basket in baskets)))

    @cache
    def is_significant(left, right):
        size = len(left) + 1
        if size > 2 and not any(is_significant(left - {item}, right) for item in left):
            return False
        critical = alpha * 2 ** -(size - 1) / (size * math.comb(items, size))
        among = [baskets, *([basket for basket in baskets if left - {item} <= basket["items"]] for item in left)]
        return all(
            max(fisher(*four_counts(chosen, left, right)), classes.test(chosen, left, right)[1]) <= critical
            for chosen in among
        )

    return is_significant


def judge(rule, left, right, baskets, classes, options):
    """Fills in the details that can cost a rule its place, and says whether it stays."""
    has_statistics = any(map(options.get, ("statistics", "non_redundant", "significant")))
    if has_statistics or options.get("value") or options.get("folds"):
        expected, p_value = classes.test(baskets, left, right)
        rule |= {"expected_count": expected, "adjusted_lift": rule["support_count"] / expected}
    if has_statistics:
        rule["adjusted_p_value"] = p_value
        rule["p_value"] = fisher(*four_counts(baskets, left, right))
        smaller = [frozenset(), *(subset for subset in subsets(left) if subset != left)]
        rule["improvement"] = rule["confidence"] - max(count(baskets, s | right) / count(baskets, s) for s in smaller)
    if options.get("customer"):
        holders = [basket[options["customer"]] for basket in baskets if left | right <= basket["items"]]
        customers = Counter(filter(None, holders))
        rule |= {"customer_count": len(customers), "top_customer_baskets": max(customers.values(), default=0)}
    is_redundant = options.get("non_redundant") and rule["improvement"] <= 0
    return not is_redundant and rule.get("customer_count", 0) >= (options.get("min_customers") or 0)


def add_holdout(rules, held_out, classes, options):
    p_values = {}
    for sides, rule in rules.items():
        both, left, right, total = four_counts(held_out, *sides)
        rule |= {
            "holdout_count": both,
            "holdout_confidence": ratio(both, left),
            "holdout_lift": ratio(both * total, left * right),
        }
        expected, p_value = classes.test(held_out, *sides)
        rule["holdout_adjusted_lift"] = ratio(both, expected)
        p_values[sides] = max(fisher(both, left, right, total), p_value)
    holds = True
    for place, sides in enumerate(sorted(rules, key=p_values.get)):
        holds = rules[sides]["holds"] = holds and p_values[sides] <= options.get("alpha", 0.05) / (len(rules) - place)


def add_folds(rule, left, right, baskets, options):
    rule |= {"folds_found": 0, "folds_held": 0}
    for fold in range(options["folds"]):
        in_fold = [basket for basket in baskets if draw(basket, **options) % options["folds"] == fold]
        both, x, y, total = four_counts([basket for basket in baskets if basket not in in_fold], left, right)
        rule["folds_found"] += (
            both >= (options.get("min_count") or 1)
            and both / total >= (options.get("min_support") or 0)
            and both / x >= options["min_confidence"]
            and both * total / (x * y) >= (options.get("min_lift") or 0)
        )
        both, x, y, total = four_counts(in_fold, left, right)
        rule["folds_held"] += both * total > x * y * rule["lift"] / rule["adjusted_lift"] * (1 + 1e-12)


def add_money(rule, left, right, baskets):
    def revenue(items):
        return sum(basket["values"][item] for basket in baskets if items <= basket["items"] for item in items)

    both, x, y, _ = four_counts(baskets, left, right)
    gain = max(both / x - rule["expected_count"] / x, 0)
    rule |= {"revenue": revenue(left | right), "opportunity": (x - both) * gain * revenue(right) / y}
