"""What a run is asked to find and what it may use, validated in one place."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from os import PathLike

from basketql.errors import InputError

DEFAULT_DB = "basketql.duckdb"
DEFAULT_SCHEMA = "mining"
DEFAULT_NAME = "default"
DEFAULT_SUPPORT = 0.01
DEFAULT_CONFIDENCE = 0.5
DEFAULT_MAX_ITEMSETS = 20_000_000
DEFAULT_MAX_RULES = 100_000_000
# A rule's id is made of two itemset ids, and must stay below 2 ** 53. A higher --max-itemsets means this.
MOST_ITEMSETS = 90_000_000
MOST_ROWS = 2**53

FilePath = str | PathLike[str]
# An option that may be repeated.
Names = str | int | Iterable[str | int] | None


def names_of(names: object) -> list[str]:
    if names is None:
        return []
    return [str(name) for name in names] if isinstance(names, Iterable) and not isinstance(names, str) else [str(names)]


def option(name: str) -> str:
    return "--" + name.replace("_", "-")


def whole_number(name: str, value: object, least: int = 1, most: int = MOST_ROWS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        allowed = f"{least} or more" if most == MOST_ROWS else f"from {least} to {most:,}"
        raise InputError(f"{option(name)} must be a whole number, {allowed}, not {value!r}.")
    return int(value)


def _share(name: str, value: object, zero_allowed: bool) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if 0 < number <= 1 or (zero_allowed and number == 0):
        return number
    allowed = "from 0 to 1" if zero_allowed else "above 0 and at most 1"
    hint = f" For {number:g}%, write {number / 100:g}." if 1 < number <= 100 else ""
    if name == "min_support" and (number == 0 or (number > 1 and number.is_integer())):
        hint += f" For a number of baskets, use --min-count {max(number, 1):.0f}."
    raise InputError(f"{option(name)} must be {allowed}, not {value!r}.{hint}")


def count_for_support(support: float, basket_count: int) -> int:
    """The smallest count c for which c / basket_count >= support in doubles."""
    count = max(math.ceil(support * basket_count) - 1, 1)
    while count / basket_count < support:
        count += 1
    return count


@dataclass(frozen=True)
class Settings:
    """Thresholds and limits. They decide the result; `Resources` never does."""

    min_support: float | None = None
    min_count: int | None = None
    min_confidence: float = DEFAULT_CONFIDENCE
    min_lift: float | None = None
    max_length: int | None = None
    max_antecedent: int | None = None
    max_consequent: int | None = None
    max_basket_size: int | None = None
    max_itemsets: int = DEFAULT_MAX_ITEMSETS
    max_rules: int = DEFAULT_MAX_RULES

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            "min_confidence": _share("min_confidence", self.min_confidence, zero_allowed=True),
            "max_itemsets": min(whole_number("max_itemsets", self.max_itemsets), MOST_ITEMSETS),
            "max_rules": whole_number("max_rules", self.max_rules),
        }
        if self.min_support is not None:
            checked["min_support"] = _share("min_support", self.min_support, zero_allowed=False)
        elif self.min_count is None:
            checked["min_support"] = DEFAULT_SUPPORT
        if self.min_lift is not None:
            if not isinstance(self.min_lift, Real) or not 0 <= self.min_lift < math.inf:
                raise InputError(f"--min-lift must be a number, 0 or more, not {self.min_lift!r}.")
            checked["min_lift"] = float(self.min_lift)
        for name in ("min_count", "max_length", "max_antecedent", "max_consequent", "max_basket_size"):
            if getattr(self, name) is not None:
                checked[name] = whole_number(name, getattr(self, name))
        for name, value in checked.items():
            object.__setattr__(self, name, value)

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


def parse_bytes(size: str) -> int:
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGT])(i?)B?\s*", str(size), re.IGNORECASE)
    if not match:
        raise InputError(f"--memory-limit must be a size with its unit, such as 4GB or 512MiB, not {size!r}.")
    number, unit, binary = match.groups()
    return int(float(number) * (1024 if binary else 1000) ** ("KMGT".index(unit.upper()) + 1))
