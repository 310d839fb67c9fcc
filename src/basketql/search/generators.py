"""Keeps a search to the itemsets that a non-redundant rule can have.

Such a rule's antecedent is a generator: it is rarer than each of its subsets. So its itemset is a generator with a few
items more, and the same holds for every subset.
"""

from basketql.count import Level
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation


class NearGenerators:
    """Call `keep` on each level in turn. An itemset's distance is the fewest items to drop for a generator."""

    def __init__(self, engine: Engine, items: Table, basket_count: int | None, most_distance: int) -> None:
        self.engine = engine
        self.most_distance = most_distance
        of_items = engine.create("distances", "search/generators/of_items", items=items, basket_count=basket_count)
        self.distances = [of_items]
        # One table for each level from the second.
        self.links: list[Table] = []

    @property
    def generators(self) -> str:
        return relation("search/generators/ids", levels=self.distances)

    def keep(self, shorter: Level, level: Level) -> Level:
        engine, earlier = self.engine, self.links[-1] if self.links else None
        links = engine.create(
            "all_links", "search/links", itemsets=level.itemsets, shorter=shorter.itemsets, links=earlier
        )
        values = {"links": links, "level": level, "distances": self.distances[-1], "most": self.most_distance}
        kept = shorter.followed_by(engine.create(f"itemsets_{level.size}", "search/generators/near", **values))
        self.links.append(
            engine.create(f"links_{level.size}", "search/generators/links", links=links, kept=kept.itemsets)
        )
        self.distances.append(kept.itemsets)
        engine.drop(links, level.itemsets)
        return kept
