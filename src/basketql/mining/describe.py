"""Links each itemset to its subsets, and labels it."""

from basketql.engines.duckdb_engine import Engine, Table
from basketql.mining.level import Level


class Description:
    """`labels` has a table for each level, and `links` one for each level from the second."""

    def __init__(self, items: Table) -> None:
        self.items = items
        self.labels: list[Table] = []
        self.links: list[Table] = []
        self._shorter: Level | None = None

    def add(self, engine: Engine, level: Level) -> None:
        if self._shorter is None:
            self.labels.append(engine.create("labels_1", "describe/items", items=self.items))
        else:
            self.links.append(
                engine.create(
                    f"links_{level.size}",
                    "describe/links",
                    itemsets=level.itemsets,
                    shorter=self._shorter.itemsets,
                    links=self.links[-1] if self.links else None,
                )
            )
            self.labels.append(
                engine.create(
                    f"labels_{level.size}",
                    "describe/labels",
                    itemsets=level.itemsets,
                    shorter=self.labels[-1],
                    singles=self.labels[0],
                )
            )
        self._shorter = level
