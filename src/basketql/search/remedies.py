"""Options that would bring a run within its limits."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from basketql.common.wording import plain
from basketql.count import Level
from basketql.db.engine import Engine
from basketql.encode.frequent import Frequent
from basketql.options.settings import Settings, count_for_support

# More items than this under one prefix have more subsets than any limit allows.
_LONGEST_EXTENSION = 40


def most_rules(itemsets_by_size: Mapping[int, int], settings: Settings) -> int:
    return sum(
        itemsets * math.comb(size, left)
        for size, itemsets in itemsets_by_size.items()
        for left in settings.antecedent_sizes(size)
    )


def _fits(itemsets_by_size: Mapping[int, int], settings: Settings) -> bool:
    return (
        sum(itemsets_by_size.values()) <= settings.itemset_limit
        and most_rules(itemsets_by_size, settings) <= settings.max_rules
    )


def remedies_that_fit(levels: Sequence[Level], basket_count: int, frequent: Frequent, settings: Settings) -> str:
    """Options under which both limits are sure to hold, worked out from the levels that were counted."""
    engine, options = frequent.engine.local, []
    # --kinds counts one level more than it keeps.
    beyond = int(settings.kinds)
    settings = replace(settings, max_length=settings.max_length and settings.max_length + beyond)
    sizes = _itemsets_at_most(engine, levels, frequent.min_count, settings)
    lengths = [x for x in sizes if x > 1 + beyond and _fits({s: sizes[s] for s in sizes if s <= x}, settings)]
    # With --top, fewer rules would only send the search to a lower count.
    if lengths and not settings.top:
        options.append(f"--max-length {max(lengths) - beyond}")
    if count := _count_that_fits(engine, levels, basket_count, frequent.min_count, settings):
        options.append(_as_options(count, basket_count, bool(frequent.segments), settings))
    if _fits(sizes, replace(settings, max_consequent=1)) and not settings.top:
        options.append("--max-consequent 1")
    if not options:
        return "Raise --min-support, set --max-length, or raise the limit."
    return f"The run is sure to fit with {' or '.join(options)}. `basketql profile` helps to choose."


def _count_that_fits(
    engine: Engine, levels: Sequence[Level], basket_count: int, min_count: int, settings: Settings
) -> int | None:
    # Counts of two significant digits, so that a handful of statements finds the lowest.
    steps = sorted({digits * 10**power // 10 for power in range(len(str(basket_count))) for digits in range(10, 100)})
    steps = [count for count in steps if count > min_count]
    index = bisect_left(
        steps, True, key=lambda count: _fits(_itemsets_at_most(engine, levels, count, settings), settings)
    )
    if index == len(steps) or not any(_itemsets_at_most(engine, levels, steps[index], settings).values()):
        return None
    return int(steps[index])


def _as_options(count: int, basket_count: int, has_segments: bool, settings: Settings) -> str:
    """They may lower no threshold that the run has, and --min-count alone would drop the defaults."""
    if settings.min_support is None:
        return f"--min-count {count}"
    if has_segments or settings.is_targeted:
        # A support would be a share of other baskets than those that were counted.
        least = max(count, settings.segment_count if has_segments else 1)
        return f"--min-support {settings.min_support!r} --min-count {least}"
    support = float(f"{count / basket_count:.2g}")
    if count_for_support(support, basket_count) < count:
        support += 10 ** (math.floor(math.log10(support)) - 1)
    return f"--min-support {plain(support)}"


def _itemsets_at_most(engine: Engine, levels: Sequence[Level], min_count: int, settings: Settings) -> Counter[int]:
    """Itemsets by size: exact up to the last level, and beyond it every way to combine siblings."""
    sizes: Counter[int] = Counter()
    for size, siblings, prefixes in engine.rows("search/limits/siblings", levels=levels, min_count=min_count):
        most_added = min(siblings, _LONGEST_EXTENSION) if size == levels[-1].size else 1
        for added in range(1, most_added + 1):
            if settings.allows_length(size - 1 + added):
                sizes[size - 1 + added] += prefixes * math.comb(siblings, added)
    return sizes
