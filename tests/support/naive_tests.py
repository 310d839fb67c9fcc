"""The statistics of docs/guides/judging.md, basket by basket. A basket has `items`, a `size` and maybe a `customer`."""

import statistics
from collections import Counter, defaultdict
from typing import NamedTuple

from scipy.stats import beta, hypergeom


def fisher(both, left, right, total):
    return float(hypergeom.sf(both - 1, total, left, right)) if total else 1.0


def count(baskets, items):
    return sum(items <= basket["items"] for basket in baskets)


def four_counts(baskets, left, right):
    return count(baskets, left | right), count(baskets, left), count(baskets, right), len(baskets)


def size_class(size):
    start = 0
    while (following := max(start + 1, start * 5 // 4)) <= size:
        start = following
    return start


def tail(successes, trials, expected):
    """The binomial's first term, over 1 less the ratio of its first two."""
    if successes < expected + 1 or expected <= 0:
        return 1.0
    share = expected / trials
    term = beta.pdf(share, successes + 1, trials - successes + 1) / (trials + 1)
    ratio = (trials - successes) / (successes + 1) * share / (1 - share)
    return min(term / (1 - ratio), 1.0)


def habits(baskets, items):
    """The baskets with the items that are not a customer's first, and the design effect."""
    holders = [basket.get("customer") or object() for basket in baskets if items <= basket["items"]]
    sizes = Counter(holders).values()
    return len(holders) - len(sizes), sum(n * n for n in sizes) / len(holders) if holders else 1


class Classes(NamedTuple):
    are_used: bool = False
    shift: int = 0
    free_variance: float | None = None
    common_sizes: frozenset = frozenset()

    @classmethod
    def of(cls, baskets):
        counts = Counter(item for basket in baskets for item in basket["items"])
        if len(counts) < 5:
            return cls()
        sizes = [basket["size"] for basket in baskets]
        free = sum(n / len(baskets) * (1 - n / len(baskets)) for item, n in counts.items() if "=" not in item)
        if statistics.pvariance(sizes) <= min((0.15 * statistics.mean(sizes)) ** 2, free):
            return cls(free_variance=free)
        number = Counter(sizes)
        comparable = [10 * number[size - 1] >= number[size] for size in sizes if size > 1]
        common = frozenset(size for size in number if 20 * number[size] >= len(sizes))
        return cls(True, 1, None, common) if 10 * sum(comparable) >= len(comparable) else cls(True, 0, free, common)

    def tables(self, baskets, left, right):
        """The four counts in each class."""
        groups = defaultdict(list)
        for basket in baskets:
            others = basket["size"] - self.shift * (right <= basket["items"])
            place = [(others > size) + (others >= size) + (others >= size - 1) for size in self.common_sizes]
            groups[(size_class(others), *place) if self.are_used else 0].append(basket)
        return [four_counts(group, left, right) for group in groups.values()]

    def chance(self, baskets, left, right):
        """The expected count, and the fewest and the most that could be."""
        tables = self.tables(baskets, left, right)
        return (
            sum(x * y / n for _, x, y, n in tables),
            sum(max(x + y - n, 0) for _, x, y, n in tables),
            sum(min(x, y) for _, x, y, _ in tables),
        )

    def test(self, baskets, left, right):
        """The expected count and the adjusted p-value."""
        counts = four_counts(baskets, left, right)
        expected, fewest, most = self.chance(
            baskets, *((right, left) if len(left) == 1 < len(right) else (left, right))
        )
        k, n, e = counts[0] - fewest, most - fewest, expected - fewest
        p_value = tail(k, n, e) if self.are_used else fisher(*counts)
        repeats, effect = habits(baskets, left | right)
        if any(basket.get("customer") for basket in baskets if left | right <= basket["items"]):
            p_value = max(p_value, min(tail(k - repeats - 1, n, e), tail(k / effect - 1, n / effect, e / effect)))
        return expected, p_value

    def test_of_repulsion(self, baskets, a, b):
        """The lower expected count and the higher p-value of the two directions."""
        both, x, y, total = four_counts(baskets, {a}, {b})
        effect, found = min(habits(baskets, {item})[1] for item in (a, b)), []
        for left, right in ((a, b), (b, a)):
            expected, fewest, most = self.chance(baskets, {left}, {right})
            if self.free_variance is not None:
                p, q = x / total, y / total
                rest = max(self.free_variance - p * (1 - p) - q * (1 - q), 1e-12)
                expected = fewest + (expected - fewest) * max(1 - (1 - p) * (1 - q) / rest, 0)
            found.append((expected, tail(*(n / effect for n in (most - both, most - fewest, most - expected)))))
        if self == Classes() and effect == 1:
            return x * y / total, hypergeom.cdf(both, total, x, y)
        return min(expected for expected, _ in found), max(p_value for _, p_value in found)
