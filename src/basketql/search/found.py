"""What a search at one minimum count has found."""

from typing import NamedTuple

from basketql.count.level import Level
from basketql.db.duckdb_engine import Table
from basketql.encode.baskets import Frequent
from basketql.search.describe import Description
from basketql.search.rules import Rules


class Found(NamedTuple):
    frequent: Frequent
    levels: list[Level]
    description: Description
    rules: Rules
    # How many rules met the thresholds, before any was judged.
    unjudged_rules: int
    # Whether --max-length may have left longer itemsets out, and what --kinds counted of them.
    is_cut_short: bool
    borders: Table | None
