"""The frequent itemsets of one size."""

from typing import NamedTuple

from basketql.db.duckdb_engine import Table


class Level(NamedTuple):
    size: int
    first_id: int
    itemsets: Table

    @property
    def rows(self) -> int:
        return self.itemsets.rows

    def followed_by(self, itemsets: Table) -> "Level":
        first_id = self.first_id + self.rows
        return Level(self.size + 1, first_id, itemsets.numbered("itemset_id", first_id))
