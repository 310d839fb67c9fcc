"""`--top N`: lowers the minimum count until N rules are found."""

import math
from collections.abc import Callable
from dataclasses import replace

from basketql.common.errors import LimitError
from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.encode.baskets import Baskets
from basketql.options.settings import Settings
from basketql.search.limits import TooLargeError
from basketql.search.rules import Rules

# Each trial should have about this many times the itemsets of the last, so that none goes far below the answer.
_GROWTH = 5
_FEWEST_ITEMSETS_AIMED_AT = 2_000


def at_count(settings: Settings, count: int) -> Settings:
    return replace(settings, min_support=None, min_count=count)


def top_count(baskets: Baskets, settings: Settings, search: Callable[[Settings], Rules], progress: Progress) -> int:
    """The count of the N-th most frequent rule, or the lowest allowed one if there are fewer."""
    wanted = settings.top or 0
    lowest = max(settings.min_count_among(baskets.basket_count), 2)
    count = min(baskets.count_of_commonest(2), settings.most_count_among(baskets.basket_count))
    too_high, itemsets_before = count + 1, 0
    refusal: tuple[int, LimitError] | None = None
    while True:
        count = max(count, lowest, (refusal[0] + too_high) // 2 if refusal else 0)
        progress(Step("Top", f"trying a count of {count:,}"))
        with baskets.engine.dropping_tables():
            try:
                rules = search(at_count(settings, count))
            except LimitError as error:
                refusal = count, error
            else:
                if rules.rows >= wanted:
                    (count,) = baskets.engine.local.row("encode/count_at", rows=rules, place=wanted)
                if rules.rows >= wanted or count == lowest:
                    progress(Step("Top", f"at {counted(count, 'basket')}", done=True))
                    return int(count)
                itemsets = sum(level.rows for level in rules.itemsets.levels)
                too_high, count = count, _next_count(too_high, itemsets_before, count, itemsets)
                itemsets_before = itemsets
        if refusal and too_high - refusal[0] <= 1:
            raise _explained(refusal[1], wanted, too_high)


def _explained(refusal: LimitError, wanted: int, count: int) -> LimitError:
    if not isinstance(refusal, TooLargeError):
        return refusal
    tried = f"Fewer rules than --top {wanted} qualify in {counted(count, 'basket')} or more, and no lower count fits."
    remedy = "A --max-length lets the search go lower, and easier thresholds let it stop sooner."
    return TooLargeError(f"{tried} {refusal.reason}", f"{remedy} {refusal.remedies}", refusal.min_count)


def _next_count(before: int, itemsets_before: int, count: int, itemsets: int) -> int:
    """Itemsets grow about as a power of the count: a low one in sparse data, and a very high one in dense."""
    if not itemsets_before:
        return min(int(count * 0.9), count - 1)
    power = max(math.log(itemsets / itemsets_before) / math.log(before / count), 1)
    growth = max(_GROWTH, math.sqrt(_FEWEST_ITEMSETS_AIMED_AT / itemsets))
    return min(int(count * max(growth ** (-1 / power), 0.5)), count - 1)
