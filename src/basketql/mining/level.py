"""The frequent itemsets of one size."""

from dataclasses import dataclass

from basketql.engines.duckdb_engine import Table


@dataclass(frozen=True)
class Level:
    size: int
    first_id: int
    itemsets: Table

    @property
    def count(self) -> int:
        return self.itemsets.rows

    def followed_by(self, itemsets: Table) -> "Level":
        first_id = self.first_id + self.count
        return Level(self.size + 1, first_id, itemsets.numbered("itemset_id", first_id))
