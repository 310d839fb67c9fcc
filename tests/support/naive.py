"""A miner too simple to be wrong, which judges the real one."""

from collections import Counter
from itertools import combinations


def subsets(items, longest=None):
    sizes = range(1, min(len(items), longest or len(items)) + 1)
    return (frozenset(subset) for size in sizes for subset in combinations(items, size))


def naive_mine(
    baskets,
    min_support=None,
    min_count=1,
    min_confidence=0.0,
    min_lift=None,
    max_length=None,
    max_antecedent=None,
    max_consequent=None,
    max_basket_size=None,
):
    """({itemset: count}, {(antecedent, consequent): (count, antecedent count, consequent count, support, ...)})"""
    baskets = [set(basket) for basket in baskets if len(set(basket)) <= (max_basket_size or len(basket))]
    total = len(baskets)
    counts = Counter(subset for basket in baskets for subset in subsets(basket, max_length))
    itemsets = {items: n for items, n in counts.items() if n >= (min_count or 1) and n / total >= (min_support or 0)}
    rules = {}
    for items, both in itemsets.items():
        for left in subsets(items, max_antecedent):
            right = items - left
            if right and len(right) <= (max_consequent or len(right)):
                confidence, lift = both / counts[left], both * total / (counts[left] * counts[right])
                if confidence >= min_confidence and lift >= (min_lift or 0):
                    rules[left, right] = (both, counts[left], counts[right], both / total, confidence, lift)
    return itemsets, rules
