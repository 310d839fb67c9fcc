"""Gets any itemsets ready to be counted, in the same way for both engines."""

from collections.abc import Sequence
from typing import NamedTuple

from basketql.db.engine import Table
from basketql.encode.baskets import Baskets
from basketql.encode.frequent import recode


class Parts(NamedTuple):
    """`number` is SQL over a basket's columns, and gives 0 to `total` - 1."""

    number: str
    total: int


def by_first_part(divisions: Sequence[Parts]) -> dict[int, str]:
    """The parts of each division follow those of the one before. Gives each one's SQL, under its first part."""
    return {sum(parts.total for parts in divisions[:place]): parts.number for place, parts in enumerate(divisions)}


class Wanted:
    """The itemsets as sorted lists of ids, from the rarest item, and the baskets cut down to those items.

    A part is one more item, which all its baskets hold. The parts' ids follow the others.
    The baskets keep the column `key`.
    """

    def __init__(self, baskets: Baskets, itemsets: object, divisions: Sequence[Parts], key: str | None = None) -> None:
        self.engine, local = baskets.engine, baskets.engine.local
        self._source, self.key = baskets, key
        item_counts = baskets.segments.item_counts if baskets.segments else baskets.item_counts
        values = {"members": itemsets, "is_segmented": bool(baskets.segments)}
        self.items = local.create("wanted_items", "count/wanted_items", item_counts=item_counts, **values)
        self.itemsets = local.create("wanted_itemsets", "count/wanted_itemsets", items=self.items, **values)
        sizes, self.line_count, self.typical_baskets = local.row(
            "count/wanted_statistics", items=self.items, itemsets=self.itemsets
        )
        self.sizes: list[int] = sizes or []
        # A bitmap is that of a pair, so an item alone is counted with its parts.
        self.divisions = divisions or [Parts("0", 1)] * (1 in self.sizes)
        self.part_count = sum(parts.total for parts in self.divisions)
        self.item_count = self.items.rows + self.part_count

    def baskets(self) -> Table:
        baskets, items, last_code = self._source, self.items, self._source.dictionary.rows
        if self.divisions:
            values = {"numbers": by_first_part(self.divisions), "part_count": self.part_count, "last_code": last_code}
            items = self.engine.local.create("wanted_items", "count/part_items", items=items, **values)
            in_parts = self.engine.relation("count/in_parts", baskets=baskets.relation, **values)
            baskets = baskets._replace(relation=in_parts)
        carried = [self.key] if self.key else []
        return recode(baskets, items, last_code + self.part_count, carried, self.sizes[0] + len(self.divisions))

    def pairs(self) -> Table:
        """Those whose bitmaps are needed, as (prefix_id, item_id)."""
        return self.engine.local.create("wanted_pairs", "count/wanted_pairs", wanted=self)
