"""What a search at one minimum count has found."""

from typing import NamedTuple

from basketql.engines.duckdb_engine import Table
from basketql.mining.describe import Description
from basketql.mining.encode import Frequent
from basketql.mining.level import Level
from basketql.mining.rules import Rules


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
