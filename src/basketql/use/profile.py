"""Describes encoded baskets, so that thresholds can be chosen before a long run."""

from dataclasses import dataclass

from basketql.common.display import Displayed, Part
from basketql.common.results import SourceSummary
from basketql.count import level_counter
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import keep_frequent
from basketql.mining.large_baskets import find_large_baskets, percentile
from basketql.options.settings import count_for_support
from basketql.search.limits import MOST_FREQUENT_ITEMS_IN_BASKET
from basketql.use.show.summaries import of_profile

_SUPPORTS = (0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005, 0.0002, 0.0001)
_FEWEST_BASKETS = 5
_TOP_ITEMS = 10
# A profile should take seconds. Pairs are counted at the supports that keep within this.
_MOST_PAIR_OCCURRENCES = 300_000_000


@dataclass(frozen=True)
class BasketSizes:
    """Distinct items per basket."""

    mean: float
    median: int
    p90: int
    p99: int
    largest: int
    largest_basket: str
    baskets_below_two: int


@dataclass(frozen=True)
class ItemCount:
    item: str
    support_count: int
    support: float


@dataclass(frozen=True)
class AtSupport:
    """`frequent_pairs` is None where counting them would take as long as a large run."""

    support: float
    min_count: int
    frequent_items: int
    frequent_pairs: int | None


@dataclass(frozen=True, repr=False)
class Profile(Displayed, SourceSummary):
    basket_sizes: BasketSizes
    top_items: list[ItemCount]
    supports: list[AtSupport]
    hints: list[str]

    def _parts(self) -> list[Part]:
        return of_profile(self)


def profile_baskets(baskets: Baskets, source: SourceSummary) -> Profile:
    total = baskets.basket_count
    top = baskets.engine.rows(
        "use/profile/top_items", items=baskets.named_items, item_counts=baskets.item_counts, most=_TOP_ITEMS
    )
    with baskets.engine.local.joining_as_written():
        supports = _at_supports(baskets)
        large = find_large_baskets(baskets, _FEWEST_BASKETS)
        return Profile(
            **vars(source),
            basket_sizes=_basket_sizes(baskets),
            top_items=[ItemCount(item, count, count / total) for item, count in top],
            supports=supports,
            hints=[f"{large.finding} To leave them out, add --max-basket-size {large.sizes[0]}."] if large else [],
        )


def _basket_sizes(baskets: Baskets) -> BasketSizes:
    sizes = baskets.sizes
    total = baskets.basket_count
    median, p90, p99 = (percentile(sizes, share) for share in (50, 90, 99))
    largest_id, largest = baskets.engine.row("encode/largest_basket", baskets=baskets.relation)
    return BasketSizes(
        baskets.lines.used / total, median, p90, p99, largest, largest_id, sizes.get(0, 0) + sizes.get(1, 0)
    )


def _at_supports(baskets: Baskets) -> list[AtSupport]:
    counts = {support: count_for_support(support, baskets.basket_count) for support in _SUPPORTS}
    counts = {support: count for i, (support, count) in enumerate(counts.items()) if count >= _FEWEST_BASKETS or i < 3}
    items = baskets.engine.row("use/profile/reaching", table=baskets.item_counts, counts=counts.values())
    pairs: dict[int, int] = {}
    for lowest in sorted(set(counts.values())):
        frequent = keep_frequent(baskets, lowest)
        if (
            frequent.pair_occurrences <= _MOST_PAIR_OCCURRENCES
            and frequent.largest_basket <= MOST_FREQUENT_ITEMS_IN_BASKET
        ):
            table = level_counter(frequent, stops_at_pairs=True).pairs()
            counted = [count for count in counts.values() if count >= lowest]
            pairs = dict(
                zip(counted, baskets.engine.row("use/profile/reaching", table=table, counts=counted), strict=True)
            )
            break
        baskets.engine.drop(frequent.baskets)
    return [
        AtSupport(support, count, n, pairs.get(count))
        for (support, count), n in zip(counts.items(), items, strict=True)
    ]
