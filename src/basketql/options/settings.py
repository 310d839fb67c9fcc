"""What a run is asked to find and what it may use, validated in one place."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from numbers import Integral, Real

from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.db.scratch import parse_bytes

DEFAULT_DB = "basketql.duckdb"
DEFAULT_SCHEMA = "mining"
DEFAULT_NAME = "default"
DEFAULT_REPORT = "report.html"
DEFAULT_SUPPORT = 0.01
DEFAULT_CONFIDENCE = 0.5
DEFAULT_ALPHA = 0.05
DEFAULT_WAIT = 60.0
# With --by: 1% of a small store is one basket.
DEFAULT_SEGMENT_COUNT = 10
DEFAULT_MAX_ITEMSETS = 20_000_000
DEFAULT_MAX_RULES = 100_000_000
# A rule's id is made of two itemset ids, and must stay below 2 ** 53. A higher --max-itemsets means this.
MOST_ITEMSETS = 90_000_000
MOST_ROWS = 2**53

# The columns that only `mine` reads.
MINING_ONLY = ("by", "customer", "value")

Day = str | date
# An option that may be repeated.
Names = str | int | Iterable[str | int] | None


def names_of(names: object) -> list[str]:
    if names is None:
        return []
    return [str(name) for name in names] if isinstance(names, Iterable) and not isinstance(names, str) else [str(names)]


def option(name: str) -> str:
    return "--" + name.strip("_").replace("_", "-")


def whole_number(name: str, value: object, least: int = 1, most: int = MOST_ROWS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        allowed = f"{least} or more" if most == MOST_ROWS else f"from {least} to {most:,}"
        raise InputError(f"{option(name)} must be a whole number, {allowed}, not {value!r}.")
    return int(value)


def seconds(name: str, value: object) -> float:
    if not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{option(name)} must be a number of seconds, 0 or more, not {value!r}.")
    return float(value)


def share(name: str, value: object, zero_allowed: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if 0 < number <= 1 or (zero_allowed and number == 0):
        return number
    allowed = "from 0 to 1" if zero_allowed else "above 0 and at most 1"
    hint = f" For {number:g}%, write {number / 100:g}." if 1 < number <= 100 else ""
    if name == "min_support" and (number == 0 or (number > 1 and number.is_integer())):
        hint += " For a number of baskets, --min-count takes its place."
    raise InputError(f"{option(name)} must be {allowed}, not {value!r}.{hint}")


def day_of(name: str, value: object) -> date:
    try:
        day = value if isinstance(value, date) else datetime.fromisoformat(str(value).strip())
        if not isinstance(day, datetime):
            return day
        if day.time() == day.min.time():
            return day.date()
    except ValueError:
        pass
    raise InputError(f"{option(name)} must be a day, written like 2026-01-31, not {value!r}.")


def days_of(name: str, value: object, least: int = 1) -> int:
    span = re.fullmatch(r"\s*(\d{1,5})\s*(d|days?|w|weeks?|)\s*", str(value), re.IGNORECASE)
    if not span or int(span[1]) < least:
        raise InputError(f"{option(name)} must be a number of days or weeks, such as 90d or 12w, not {value!r}.")
    return int(span[1]) * (7 if span[2][:1] in ("w", "W") else 1)


def count_for_support(support: float, basket_count: int) -> int:
    """The smallest count c for which c / basket_count >= support in doubles."""
    count = max(math.ceil(support * basket_count) - 1, 1)
    while count / basket_count < support:
        count += 1
    return count


_EXCLUSIVE = (
    ("holdout", "holdout_from", "each is a way to split the baskets"),
    ("folds", "holdout", "folds cross-validate a run on all baskets"),
    ("folds", "holdout_from", "folds cross-validate a run on all baskets"),
    ("top", "significant", "the test does not allow for a count that is chosen by the rules"),
    ("top", "folds", "the training parts would have no threshold of their own"),
    ("kinds", "if_", "a targeted run does not keep every itemset"),
    ("kinds", "then", "a targeted run does not keep every itemset"),
)


@dataclass(frozen=True)
class Settings:
    """Thresholds and limits. They decide the result; `Resources` never does."""

    min_support: float | None = None
    min_count: int | None = None
    min_confidence: float | None = None
    min_lift: float | None = None
    max_length: int | None = None
    max_antecedent: int | None = None
    max_consequent: int | None = None
    max_basket_size: int | None = None
    max_itemsets: int = DEFAULT_MAX_ITEMSETS
    max_rules: int = DEFAULT_MAX_RULES
    top: int | None = None
    if_: Names = None
    then: Names = None
    statistics: bool = False
    non_redundant: bool = False
    significant: bool = False
    alpha: float = DEFAULT_ALPHA
    min_customers: int | None = None
    holdout: float | None = None
    holdout_from: Day | None = None
    folds: int | None = None
    seed: int = 0
    kinds: bool = False
    exclusions: bool = False

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            "min_confidence": share("min_confidence", self.confidence, zero_allowed=True),
            "max_itemsets": min(whole_number("max_itemsets", self.max_itemsets), MOST_ITEMSETS),
            "max_rules": whole_number("max_rules", self.max_rules),
        }
        if self.min_support is not None:
            checked["min_support"] = share("min_support", self.min_support)
        elif self.min_count is None and self.top is None:
            checked["min_support"] = DEFAULT_SUPPORT
        if self.min_lift is not None:
            if not isinstance(self.min_lift, Real) or not 0 <= self.min_lift < math.inf:
                raise InputError(f"--min-lift must be a number, 0 or more, not {self.min_lift!r}.")
            checked["min_lift"] = float(self.min_lift)
        for name in (
            "min_count",
            "max_length",
            "max_antecedent",
            "max_consequent",
            "max_basket_size",
            "top",
            "min_customers",
        ):
            if getattr(self, name) is not None:
                checked[name] = whole_number(name, getattr(self, name))
        for name, value in (checked | self._checked_judging()).items():
            object.__setattr__(self, name, value)
        for first, second, because in _EXCLUSIVE:
            if getattr(self, first) and getattr(self, second):
                raise InputError(f"{option(first)} does not go with {option(second)}: {because}.")

    def _checked_judging(self) -> dict[str, object]:
        checked: dict[str, object] = {
            "if_": names_of(self.if_) or None,
            "then": names_of(self.then) or None,
            "alpha": share("alpha", self.alpha),
            "seed": whole_number("seed", self.seed, least=0),
        }
        if self.holdout is not None:
            checked["holdout"] = share("holdout", self.holdout)
        if self.holdout_from is not None:
            checked["holdout_from"] = str(day_of("holdout_from", self.holdout_from))
        if self.folds is not None:
            checked["folds"] = whole_number("folds", self.folds, least=2, most=50)
        if self.significant:
            if self.max_consequent not in (None, 1):
                raise InputError("--significant tests rules with one item on the right. Leave out --max-consequent.")
            checked["max_consequent"] = 1
        if self.alpha != DEFAULT_ALPHA and not (self.significant or self.exclusions or self.holds_out):
            raise InputError("--alpha needs a test: --significant, --exclusions, --holdout or --holdout-from.")
        if self.seed and not (self.holdout or self.folds):
            raise InputError("--seed needs --holdout or --folds.")
        return checked

    @property
    def confidence(self) -> float:
        """Whoever filters by lift or by a test wants the rules with a rare consequent too."""
        if self.min_confidence is not None:
            return self.min_confidence
        return 0 if self.min_lift is not None or self.significant else DEFAULT_CONFIDENCE

    @property
    def segment_count(self) -> int:
        return self.min_count or DEFAULT_SEGMENT_COUNT

    @property
    def is_targeted(self) -> bool:
        return bool(self.if_ or self.then)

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

    def min_count_among(self, basket_count: int) -> int:
        by_support = 1 if self.min_support is None else count_for_support(self.min_support, basket_count)
        return max(by_support, self.min_count or 1)

    def allows_length(self, size: int) -> bool:
        return self.max_length is None or size <= self.max_length

    def antecedent_sizes(self, size: int) -> range:
        """The sizes that an antecedent may have in the rules of an itemset of `size` items."""
        return range(max(1, size - (self.max_consequent or size)), min(size - 1, self.max_antecedent or size) + 1)


@dataclass(frozen=True)
class Resources:
    """What a run may use of the machine. None leaves the choice to basketql."""

    memory_limit: str | None = None
    threads: int | None = None
    temp_dir: FilePath | None = None

    def __post_init__(self) -> None:
        if self.threads is not None:
            whole_number("threads", self.threads, most=1024)
        if self.memory_bytes is not None and not 100e6 <= self.memory_bytes <= 1e15:
            raise InputError(f"--memory-limit must be from 100MB to 1000TB, not {self.memory_limit}.")

    @property
    def memory_bytes(self) -> int | None:
        return None if self.memory_limit is None else parse_bytes(self.memory_limit)
