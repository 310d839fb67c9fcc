"""How often two sides would meet by chance, given that large baskets have more of everything.

A test is a row in the shape of a rule. It compares the baskets with the antecedent against all those that hold the
itemset `among_id`, within each class of basket size (Cochran, Mantel and Haenszel).
"""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from basketql.count import Parts, by_first_part, count
from basketql.db.engine import Rowset, Table, where
from basketql.db.templates import relation
from basketql.encode.baskets import Baskets, integer_type
from basketql.encode.size_classes import class_starts, place_among
from basketql.judge.fisher import join_log_ps, log_ps_of
from basketql.judge.sales import with_customers
from basketql.search.rules import ITEMSET_AND_SIDES, Rules
from basketql.search.stand_ins import StandIns

# Sizes whose standard deviation is below this share of their mean can count as one size.
_SPREAD_OF_ONE_SIZE = 0.15
_FEW = 0.1
# With fewer items, a basket's size is little more than the two sides themselves.
_FEWEST_ITEMS = 5


class SizeClasses(NamedTuple):
    """`starts` has the smallest size of each class."""

    starts: tuple[int, ...] = (0,)
    # The consequent takes up room itself, so a basket that holds it is compared with those of one item fewer.
    # This is 0 where there are no such baskets.
    shift: int = 0
    # For baskets of fixed sizes, such as boxes of six, the variance of size that independent items would give.
    free_variance: float | None = None
    # For each size, from the smallest, its baskets.
    sizes: Mapping[int, int] = {0: 0}

    @property
    def is_one(self) -> bool:
        return len(self.starts) == 1

    def of(self, size: int) -> int:
        return bisect_right(self.starts, max(size, 0)) - 1

    def parts(self) -> dict[tuple[int, int], int]:
        """For each class that a basket has as it is and with `shift` items fewer, the smallest such size."""
        return dict(
            sorted({(self.of(size), self.of(size - self.shift)): size for size in reversed(list(self.sizes))}.items())
        )


class BySize(NamedTuple):
    """`counts` has a row for each itemset, with two columns for each of the `classes` that has baskets."""

    counts: Table
    classes: list[int]


def size_classes(baskets: Baskets) -> SizeClasses:
    if baskets.are_records or baskets.item_counts.rows < _FEWEST_ITEMS:
        return SizeClasses()
    sizes = baskets.item_sizes()
    mean = sum(size * number for size, number in sizes.items()) / baskets.basket_count
    variance = sum((size - mean) ** 2 * number for size, number in sizes.items()) / baskets.basket_count
    # Where sizes vary less than independent items would make them, size cannot make items attract.
    if variance <= (_SPREAD_OF_ONE_SIZE * mean) ** 2 and variance <= (free := _free_variance(baskets)):
        return SizeClasses(free_variance=free)
    with_pairs = {size: number for size, number in sizes.items() if size > 1}
    comparable = sum(number for size, number in with_pairs.items() if sizes.get(size - 1, 0) >= _FEW * number)
    if comparable < _FEW * sum(with_pairs.values()):
        return SizeClasses(class_starts(sizes), 0, _free_variance(baskets), sizes)
    return SizeClasses(class_starts(sizes), 1, None, sizes)


def _free_variance(baskets: Baskets) -> float:
    return float(baskets.engine.local.row("judge/free_variance", baskets=baskets)[0])


def count_by_part(baskets: Baskets, itemsets: object, *divisions: Parts) -> Table:
    """A row for each itemset, with a column for each part. The empty itemset of segment s has the id -1 - s."""
    engine, counts = baskets.engine, count(baskets, itemsets, *divisions)
    of_baskets = {"baskets": baskets.relation, "is_segmented": bool(baskets.segments)}
    sizes = {
        first: engine.gather("encode/part_sizes", part=number, **of_baskets)
        for first, number in by_first_part(divisions).items()
    }
    values = {"bits": baskets.basket_count.bit_length() or 1, "parts": sum(parts.total for parts in divisions)}
    by_part = engine.local.create("by_part", "judge/by_part", counts=counts, sizes=sizes, itemsets=itemsets, **values)
    engine.local.drop(counts)
    return by_part


def count_rules(baskets: Baskets, rules: Rules, *divisions: Parts) -> str:
    """The same for the itemsets and sides of rules, in the baskets that were mined."""
    stand_ins = StandIns(rules, *ITEMSET_AND_SIDES)
    return stand_ins.for_each_itemset(count_by_part(baskets, stand_ins.to_count, *divisions))


def size_parts(baskets: Baskets, classes: SizeClasses) -> Parts:
    starts = list(classes.parts().values())
    return Parts(place_among(baskets.engine, baskets.item_size, starts), len(starts))


def in_classes(baskets: Baskets, classes: SizeClasses, by_part: Rowset) -> BySize:
    """From counts whose first parts are `size_parts`."""
    parts = classes.parts()
    used = sorted({*chain(*parts)})
    values = {"parts": parts, "classes": used, "count_type": integer_type(baskets.basket_count, "INTEGER")}
    return BySize(baskets.engine.local.create("by_size", "judge/by_size", counts=by_part, **values), used)


def count_by_size(baskets: Baskets, classes: SizeClasses, itemsets: object) -> BySize:
    by_part = count_by_part(baskets, itemsets, size_parts(baskets, classes))
    by_size = in_classes(baskets, classes, by_part)
    baskets.engine.local.drop(by_part)
    return by_size


def count_and_test(
    baskets: Baskets, classes: SizeClasses, tests: object, itemsets: object, is_reversed: str = "false"
) -> str:
    """The tests, with all that the functions below add. `itemsets` are all that they name, as `count` takes them."""
    engine, by_size = baskets.engine.local, count_by_size(baskets, classes, itemsets)
    counted = engine.copy("counted", with_counts(tests, by_size))
    expected = with_expected(counted, None if classes.is_one else by_size, is_reversed)
    wholes = where(itemsets, f"itemset_id IN (SELECT itemset_id FROM {counted})")
    judged = join_log_ps(with_customers(baskets, expected, wholes), log_ps_of(engine, counted))
    return with_adjusted_p(judged, classes, baskets.has_customers)


def with_counts(tests: object, by_size: BySize) -> str:
    """The tests, with their four counts."""
    return relation("judge/with_counts", tests=tests, by_size=by_size)


def with_expected(tests: object, by_size: BySize | None, is_reversed: str = "false") -> str:
    """The tests, with the `expected_count` of both sides, and the `fewest` and `most` that the classes allow.

    Without `by_size`, all baskets are in one class. Where `is_reversed`, the antecedent takes the consequent's role.
    """
    return relation("judge/with_expected", tests=tests, by_size=by_size, is_reversed=is_reversed)


def with_adjusted_p(tests: object, classes: SizeClasses, has_customers: bool) -> str:
    """The tests of `with_expected`, with `adjusted_log_p`. They must have `log_p`, and their customers if any."""
    return relation("judge/with_adjusted_p", tests=tests, is_one_class=classes.is_one, has_customers=has_customers)
