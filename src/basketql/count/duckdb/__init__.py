"""Counting in DuckDB. A bitmap is a row for each block of its words."""

from basketql.db.engine import Table
from basketql.encode.baskets import integer_type

# A word is a HUGEINT without its sign bit, which DuckDB refuses to shift into.
WORD_BITS = 127


def numbered(baskets: Table) -> Table:
    return baskets.numbered("basket_no", type_name=integer_type(baskets.rows, "INTEGER"))
