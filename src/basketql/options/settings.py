"""What a run is asked to find, what it may use and where it goes."""

# Ruff takes a declaration for a shared default, but it makes a dataclass field.
# ruff: noqa: RUF009

import math
from dataclasses import dataclass
from functools import partial
from numbers import Real

from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.db.scratch import parse_bytes
from basketql.options import values
from basketql.options.declaration import DATES, SOURCE_COMMANDS, Group, Need, Options
from basketql.options.values import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    ITEMS,
    SHARE,
    SIZE,
    Day,
    Names,
    ValueType,
    option,
    seconds,
    share,
    whole_number,
)

DEFAULT_DB = "basketql.duckdb"
DEFAULT_SCHEMA = "mining"
DEFAULT_NAME = "default"
DEFAULT_REPORT = "report.html"
DEFAULT_SUPPORT = 0.01
DEFAULT_CONFIDENCE = 0.5
DEFAULT_ALPHA = 0.05
DEFAULT_WAIT = 60.0
DEFAULT_LOOKBACK = "3d"
# With --by: 1% of a small store is one basket.
DEFAULT_SEGMENT_COUNT = 10
DEFAULT_MAX_ITEMSETS = 20_000_000
# A high lift sends --top to ever lower counts, and each trial would take minutes near the usual limit.
_MAX_ITEMSETS_FOR_TOP_LIFT = 2_000_000
DEFAULT_MAX_RULES = 100_000_000
# A rule's id is made of two itemset ids, and must stay below 2 ** 53. A higher --max-itemsets means this.
MOST_ITEMSETS = 90_000_000


def count_for_support(support: float, basket_count: int) -> int:
    """The smallest count c for which c / basket_count >= support in doubles."""
    count = max(math.ceil(support * basket_count) - 1, 1)
    while count / basket_count < support:
        count += 1
    return count


def _lift(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise InputError(f"{option(name)} must be a number, 0 or more, not {value!r}.")
    return float(value)


def _memory(name: str, value: str) -> str:
    if not 100e6 <= parse_bytes(value) <= 1e15:
        raise InputError(f"{option(name)} must be from 100MB to 1000TB, not {value}.")
    return value


@dataclass(frozen=True)
class Settings(Options):
    """Thresholds and limits. They decide the result; `Resources` never does."""

    min_support: float | None = Group.MAIN.option(
        SHARE, "The least share of baskets for an itemset. Default: 0.01, unless --min-count is given.", spark=True
    )
    min_count: int | None = Group.SEARCH.option(COUNT, "The fewest baskets for an itemset.", spark=True)
    min_confidence: float | None = Group.MAIN.option(
        SHARE._replace(check=partial(share, zero_allowed=True)),
        "The least confidence for a rule. Default: 0.5, unless --min-lift or --significant is given.",
        spark=True,
    )
    min_lift: float | None = Group.SEARCH.option(ValueType("L", _lift, float), "The least lift for a rule.", spark=True)
    max_length: int | None = Group.MAIN.option(SIZE, "The most items in an itemset or a rule.", spark=True)
    max_antecedent: int | None = Group.SEARCH.option(SIZE, "The most items on a rule's left.", spark=True)
    max_consequent: int | None = Group.SEARCH.option(SIZE, "The most items on a rule's right.", spark=True)
    max_basket_size: int | None = Group.LINES.option(
        SIZE, "Leave out baskets of more than K distinct items.", commands=("mine", "profile", "explain"), spark=True
    )
    max_itemsets: int | None = Group.LIMITS.option(
        COUNT,
        "Stop with exit 3 beyond N itemsets. Default: 20 million, or 2 million for --top with --min-lift.",
        spark=True,
        is_compared=False,
    )
    max_rules: int = Group.LIMITS.option(
        COUNT, "Stop with exit 3 beyond N rules.", default=DEFAULT_MAX_RULES, spark=True, is_compared=False
    )
    top: int | None = Group.SEARCH.option(
        COUNT,
        "Find the N most frequent rules, and any ties. It takes the place of --min-support.",
        spark=True,
        excludes={
            "folds": "the training parts would have no threshold of their own",
            "by": "each segment would need a count of its own",
        },
    )
    if_: Names = Group.SEARCH.option(
        ITEMS,
        "Keep rules with any of these items on the left. Repeatable; * is a wildcard.",
        commands=("mine", "rules"),
        spark=True,
    )
    then: Names = Group.SEARCH.option(
        ITEMS,
        "Keep rules with only these items on the right. Repeatable; * is a wildcard.",
        commands=("mine", "rules"),
        spark=True,
    )
    statistics: bool = Group.JUDGE.option(
        FLAG, "Give each rule its p-values, its expected count and its improvement.", spark=True
    )
    non_redundant: bool = Group.JUDGE.option(
        FLAG, "Keep only rules that are more confident than every simpler rule.", spark=True
    )
    significant: bool = Group.JUDGE.option(
        FLAG,
        "Find only rules that chance and basket size do not explain, and in which each item on the left matters.",
        spark=True,
    )
    alpha: float = Group.JUDGE.option(
        SHARE,
        "The chance of any false discovery in a test.",
        commands=("mine", "diff"),
        default=DEFAULT_ALPHA,
        spark=True,
        needs=Need(
            ("significant", "exclusions", "holdout", "holdout_from", "by"),
            "a test: --significant, --exclusions, --holdout, --holdout-from or --by",
        ),
    )
    min_customers: int | None = Group.DETAILS.option(
        COUNT,
        "The fewest customers for a rule.",
        spark=True,
        needs=Need(("customer",), "the column of customers. Name it with --customer"),
    )
    holdout: float | None = Group.JUDGE.option(
        SHARE,
        "Hold out this share of the baskets, and test the rules on them.",
        excludes={"holdout_from": "each is a way to split the baskets"},
        alternative="holdout_from",
        spark=True,
    )
    holdout_from: Day | None = Group.JUDGE.option(
        ValueType("DATE", lambda name, value: str(values.day_of(name, value))),
        "Hold out the baskets from this day on. Needs --time.",
        spark=True,
        is_compared=False,
        needs=DATES,
    )
    folds: int | None = Group.JUDGE.option(
        SIZE._replace(check=partial(whole_number, least=2, most=50)),
        "Cross-validate the rules in K folds.",
        spark=True,
        excludes=dict.fromkeys(("holdout", "holdout_from"), "folds cross-validate a run on all baskets"),
    )
    seed: int = Group.JUDGE.option(
        COUNT_OR_ZERO,
        "Changes how --holdout and --folds split the baskets.",
        default=0,
        spark=True,
        needs=Need(("holdout", "folds"), "--holdout or --folds"),
    )
    kinds: bool = Group.SEARCH.option(
        FLAG,
        "Store every frequent itemset, and count one size beyond --max-length. `itemsets --kind` needs that.",
        spark=True,
        excludes=dict.fromkeys(("if_", "then"), "a targeted run does not keep every itemset"),
    )
    exclusions: bool = Group.JUDGE.option(
        FLAG,
        "Store the pairs of items that are together significantly less than in other baskets of their size.",
        spark=True,
    )
    companions: int | None = Group.SEARCH.option(
        COUNT._replace(check=partial(whole_number, most=100)),
        "Store each item's best N companions, however rare the item and whatever the thresholds.",
        is_compared=False,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set("min_confidence", float(self.confidence))
        self._set("max_itemsets", self.itemset_limit)
        if self.min_support is None and self.min_count is None and self.top is None:
            self._set("min_support", DEFAULT_SUPPORT)
        if self.significant:
            if self.max_consequent not in (None, 1):
                raise InputError("--significant tests rules with one item on the right. Leave out --max-consequent.")
            self._set("max_consequent", 1)

    @property
    def confidence(self) -> float:
        """Whoever filters by lift or by a test wants the rules with a rare consequent too."""
        if self.min_confidence is not None:
            return self.min_confidence
        return 0 if self.min_lift is not None or self.significant else DEFAULT_CONFIDENCE

    @property
    def itemset_limit(self) -> int:
        usual = max(_MAX_ITEMSETS_FOR_TOP_LIFT, self.top) if self.top and self.min_lift else DEFAULT_MAX_ITEMSETS
        return min(self.max_itemsets or usual, MOST_ITEMSETS)

    @property
    def segment_count(self) -> int:
        return self.min_count or DEFAULT_SEGMENT_COUNT

    @property
    def is_targeted(self) -> bool:
        return bool(self.if_ or self.then)

    @property
    def stores_all_itemsets(self) -> bool:
        """Other runs store only the itemsets of their rules."""
        return self.kinds or not (self.is_targeted or self.significant or self.non_redundant)

    @property
    def searches_generators(self) -> bool:
        """With consequents of any size, any itemset may have a non-redundant rule."""
        return self.non_redundant and bool(self.max_consequent) and not self.kinds

    @property
    def searches_all(self) -> bool:
        return self.kinds or not (self.significant or self.searches_generators)

    @property
    def holds_out(self) -> bool:
        return self.holdout is not None or self.holdout_from is not None

    @property
    def has_statistics(self) -> bool:
        return self.statistics or self.non_redundant or self.significant

    @property
    def drops_rules(self) -> bool:
        """Whether rules that meet the thresholds may still be left out."""
        return self.non_redundant or self.significant or bool(self.min_customers) or self.is_targeted

    def most_count_among(self, baskets: int) -> int:
        """Lift is at most the baskets divided by either side's count, so --min-lift caps it. One is to spare."""
        return min(math.floor(baskets / max(self.min_lift or 1, 1)) + 1, baskets)

    def min_count_among(self, basket_count: int) -> int:
        by_support = 1 if self.min_support is None else count_for_support(self.min_support, basket_count)
        return max(by_support, self.min_count or 1)

    def allows_length(self, size: int) -> bool:
        return self.max_length is None or size <= self.max_length

    def antecedent_sizes(self, size: int) -> range:
        """The sizes that an antecedent may have in the rules of an itemset of `size` items."""
        return range(max(1, size - (self.max_consequent or size)), min(size - 1, self.max_antecedent or size) + 1)


# The options below change no result, and mean the same whichever engine counts.
_resource = partial(Group.LIMITS.option, spark=True, is_compared=False)
_job = partial(Group.JOB.option, spark=True, is_compared=False)


@dataclass(frozen=True)
class Resources(Options):
    """What a run may use of the machine. None leaves the choice to basketql."""

    commands = (*SOURCE_COMMANDS, "publish")

    memory_limit: str | None = _resource(
        ValueType("SIZE", _memory), "Spill to disk beyond this, such as 4GB. Default: 60% of the machine or container."
    )
    threads: int | None = _resource(
        ValueType("N", partial(whole_number, most=1024), int), "Default: the cores of the machine or container."
    )
    temp_dir: FilePath | None = _resource(ValueType("DIR"), "Where scratch files go. Default: the system's folder.")

    @property
    def memory_bytes(self) -> int | None:
        return None if self.memory_limit is None else parse_bytes(self.memory_limit)


@dataclass(frozen=True)
class JobOptions(Options):
    """Which runs a run replaces, what it must pass to do so, and where else it goes."""

    name: str = _job(values.NAME, "The job that this run belongs to.", default=DEFAULT_NAME)
    key: Day | None = _job(ValueType("KEY"), "Replace this name's run of the same key. The highest key is the latest.")
    keep: int | None = _job(COUNT, "Drop all but the newest N runs of this name.")
    min_rules: int | None = _job(COUNT_OR_ZERO, "Stop with exit 3 below N rules.")
    min_baskets: int | None = _job(
        COUNT_OR_ZERO,
        "Stop with exit 3 below N baskets. Default with --key, --keep or --publish: half of the latest run's.",
    )
    max_lag: int | None = _job(
        ValueType("SPAN", partial(values.days_of, least=0)),
        "Stop with exit 4 if the newest basket is older than this, counted back from --until or from today. "
        "Default with --until and --key, --keep or --publish: 7d.",
        needs=DATES,
    )
    wait: float = _job(
        ValueType("SECONDS", seconds, float),
        "How long to wait for a file or a target that is locked.",
        commands=("mine", "publish", "delete", "upgrade"),
        default=DEFAULT_WAIT,
    )
    publish: FilePath | None = _job(
        ValueType("TARGET"), "Also deliver the run to a database URL, a folder or spark:DATABASE."
    )
    config: FilePath | None = _job(
        values.FILE, "A TOML file of options. Flags overrule it, and --no-SWITCH turns off a switch."
    )
