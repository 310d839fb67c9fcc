"""Baskets whose items have nothing to do with each other, though their sizes differ."""

import random
from collections.abc import Callable, Iterable, Sequence

Baskets = list[list[str]]


def _skewed_size(chance: random.Random) -> int:
    return 1 + int(chance.lognormvariate(1, 0.9))


def shop(
    seed: int, baskets: int = 3_000, items: int = 40, size: Callable[[random.Random], int] = _skewed_size
) -> Baskets:
    """Each basket draws its size, and then its items by their popularity."""
    chance = random.Random(seed)
    names, weights = [f"i{n}" for n in range(items)], [1 / (n + 3) for n in range(items)]
    drawn = []
    for _ in range(baskets):
        basket, wanted = set(), min(size(chance), items * 3 // 4)
        while len(basket) < wanted:
            basket.update(chance.choices(names, weights))
        drawn.append(basket)
    return shuffled(drawn, seed)


def shuffled(given: Iterable[Iterable[str]], seed: int, rounds: int = 15) -> Baskets:
    """Random pairs of baskets swap items. Each basket keeps its size, and each item its count."""
    chance, baskets = random.Random(seed), list(map(set, given))
    for _ in range(rounds):
        partners = iter(chance.sample(baskets, len(baskets)))
        for one, other in zip(partners, partners, strict=False):
            pool, taken = sorted(one ^ other), len(one - other)
            chance.shuffle(pool)
            one.difference_update(pool)
            other.difference_update(pool)
            one.update(pool[:taken])
            other.update(pool[taken:])
    return list(map(sorted, baskets))


def planted(given: Baskets, groups: Iterable[Sequence[str]], times: int, seed: int) -> Baskets:
    """Each group of items is added to `times` random baskets."""
    chance, baskets = random.Random(seed), list(map(set, given))
    for group in groups:
        for basket in chance.sample(baskets, times):
            basket.update(group)
    return list(map(sorted, baskets))
