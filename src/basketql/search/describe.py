"""Links each itemset to its subsets, and labels it."""

from basketql.count.level import Level
from basketql.db.duckdb_engine import Engine, Table


class Description:
    """`labels` has a table for each level, and `links` one for each level from the second."""

    def __init__(self, items: Table) -> None:
        self.items = items
        self.labels: list[Table] = []
        self.links: list[Table] = []
        self._shorter: Level | None = None

    def add(self, engine: Engine, level: Level) -> None:
        if self._shorter is None:
            self.labels.append(engine.create("labels_1", "search/item_labels", items=self.items))
        else:
            self.links.append(self._links(engine, level, self._shorter))
            self.labels.append(
                engine.create(
                    f"labels_{level.size}",
                    "search/labels",
                    itemsets=level.itemsets,
                    shorter=self.labels[-1],
                    singles=self.labels[0],
                )
            )
        self._shorter = level

    def borders(self, engine: Engine, beyond: Level) -> Table:
        """What the level after the last one says about that."""
        assert self._shorter
        return engine.create("borders", "search/borders", links=self._links(engine, beyond, self._shorter))

    def _links(self, engine: Engine, level: Level, shorter: Level) -> Table:
        values = {"shorter": shorter.itemsets, "links": self.links[-1] if self.links else None}
        return engine.create(f"links_{level.size}", "search/links", itemsets=level.itemsets, **values)
