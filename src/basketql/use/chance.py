"""What chance would give a rule of a stored run, once basket size is allowed for."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from basketql.common.cells import Cells
from basketql.common.measures import ROOM_LEFT
from basketql.common.size_profile import SizeProfile
lazy from basketql.store.stored_run import StoredRun


class Chance(NamedTuple):
    """The baskets that would hold both sides."""

    expected: float
    is_estimate: bool = False
    # In baskets of fixed sizes, the sides compete for room. Only this share of `expected` is then sure.
    room_left: float = 1


def room_left(cells: Cells, pairs_of_items: int, free_variance: float | None) -> float:
    return 1 if free_variance is None else float(ROOM_LEFT.of(cells, variance=free_variance) ** pairs_of_items)


class Chances:
    """For rules of the given items. A run of release 0.1.0 knows nothing of sizes."""

    def __init__(self, run: StoredRun, keys: Collection[str]) -> None:
        classes = json.loads(run.size_classes or "{}")
        self.free_variance: float | None = classes.get("free_variance")
        counts: dict[str | None, dict[str | None, str]] = defaultdict(dict)
        for segment, key, by_size in run.rows("use/item_sizes", keys=keys) if classes.get("classes") else ():
            counts[segment][key] = by_size
        self.profiles = {name: SizeProfile(classes["classes"], items) for name, items in counts.items()}

    def of(
        self, segment: str | None, left: Sequence[str], right: Sequence[str], cells: Cells, counted: float | None = None
    ) -> Chance:
        """`counted` is the expected count, if the run has stored one."""
        profile, room = self.profiles.get(segment), room_left(cells, len(left) * len(right), self.free_variance)
        if counted is None and profile and all(key in profile.counts for key in (*left, *right)):
            return Chance(profile.expected(left, right, cells), True, room)
        return Chance(cells.expected if counted is None else counted, room_left=room)
