"""What `mine` reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LineCounts:
    """What became of the lines that passed --where. `read` is the sum of the others."""

    read: int
    used: int
    repeated: int
    without_item: int
    without_basket: int
    in_large_baskets: int
    excluded: int = 0
    # With --quantity: those of an item whose total in its basket is 0, below 0, or missing.
    voided: int = 0
    returned: int = 0
    without_quantity: int = 0
    # Those of baskets that a time window leaves out.
    outside_window: int = 0
    without_time: int = 0
    # Those of records that have no value for the attribute of --then.
    without_outcome: int = 0


# The reasons for which a line is not used, by their names in `LineCounts`.
LEFT_OUT = {
    "repeated": "repeated",
    "outside_window": "outside the window",
    "without_time": "without a time",
    "without_outcome": "of records without the outcome",
    "voided": "voided",
    "returned": "returned",
    "without_quantity": "without a quantity",
    "excluded": "excluded",
    "without_item": "without an item",
    "without_basket": "without a basket id",
    "in_large_baskets": "in large baskets",
}
NOTHING_STANDS_OUT = "Nothing stands out: chance, basket size, a simpler rule or one customer may explain every rule."


@dataclass(frozen=True)
class Rule:
    """The rule of a finding."""

    antecedent: list[str]
    consequent: list[str]
    support_count: int
    support: float
    confidence: float
    lift: float
    lift_lower_bound: float
    sentence: str


@dataclass(frozen=True)
class SourceSummary:
    """What was read. `basket` and `item` are the columns or expressions that were used."""

    source: str
    layout: str
    basket: str
    item: str
    basket_count: int
    item_count: int
    # Whether spellings were merged, and how many gave way to a commoner letter case or Unicode form.
    are_items_tidied: bool
    respelled_items: int
    # Items that are kept apart, though they differ from another only in letter case.
    case_variants: int
    large_baskets: int
    # Baskets that --quantity leaves empty: pure returns, which do not undo the sales in other baskets.
    return_baskets: int
    # Baskets that were held out. They are not in `basket_count`.
    holdout_basket_count: int
    # Baskets that --last leaves out for a date in the future, and records that have no value for --then.
    future_baskets: int
    records_without_outcome: int
    # Items that have no row in --catalog, and other items that lack a category.
    uncatalogued_items: int
    uncategorized_items: int
    # The days that the time window resolved to, and the times of the first and the last basket that were mined.
    since: str | None
    until: str | None
    first_time: str | None
    last_time: str | None
    # A column that seems to name the customers, though --customer does not name it.
    unused_customer_column: str | None
    lines: LineCounts
    warnings: list[str]


@dataclass(frozen=True)
class SegmentCounts:
    """Over all segments."""

    count: int
    itemset_count: int
    rule_count: int
    contrast_count: int


@dataclass(frozen=True)
class CompanionCounts:
    """The items that have companions, and those with one that they were bought together with."""

    item_count: int
    together_count: int
    # With a holdout: its lines in baskets of 2 to 100 items, and the share of them whose item has companions.
    tested_lines: int | None = None
    coverage: float | None = None
    # The share of those with one of their first five companions in the basket, or one of as many best sellers.
    hit_rate: float | None = None
    best_seller_hit_rate: float | None = None


@dataclass(frozen=True)
class Published:
    """`run_id` is the target's own. Where `is_new` is false, the target had this run, or a later one of its key."""

    target: str
    run_id: int
    run_uuid: str
    is_new: bool
    dropped_runs: list[int]


@dataclass(frozen=True)
class RunSummary(SourceSummary):
    """A finished run. Its rules and itemsets are in the store, under `run_id`. Counts are of the pooled baskets."""

    run_id: int
    run_uuid: str
    name: str
    key: str | None
    # Runs that this one replaced, or that --keep dropped.
    dropped_runs: list[int]
    published: Published | None
    # Whether only the itemsets of the rules are stored, and counted here.
    is_targeted: bool
    min_count: int
    frequent_item_count: int
    itemset_count: int
    itemsets_by_size: dict[int, int]
    rule_count: int
    # Each is None without its option. The last counts the rules that hold in the held-out baskets.
    segments: SegmentCounts | None
    companion_counts: CompanionCounts | None
    exclusion_count: int | None
    holding_count: int | None
    finding_count: int
    # Those of the first five findings.
    best_rules: list[Rule]
    hints: list[str]
    seconds: float
