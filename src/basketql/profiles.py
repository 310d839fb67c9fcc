"""What `profile` reports."""

from dataclasses import dataclass

from basketql.results import SourceSummary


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


@dataclass(frozen=True)
class Profile(SourceSummary):
    basket_sizes: BasketSizes
    top_items: list[ItemCount]
    supports: list[AtSupport]
    hints: list[str]
