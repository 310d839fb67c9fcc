"""What the items of itemsets bring in together. Each binary digit of the lines' values gets bitmaps of its own."""

from fractions import Fraction

from basketql.count.duckdb import numbered
from basketql.count.duckdb.bitmaps import blocks_of
from basketql.count.duckdb.itemsets import in_slices, intersections, words_of
from basketql.count.itemsets import Wanted
from basketql.db.engine import Rowset, Table, Values
from basketql.db.templates import relation
from basketql.encode.baskets import integer_type


def sum_values(wanted: Wanted, line_values: Table) -> str:
    engine = wanted.engine.local
    # A value becomes a whole amount from 0, which adds up exactly in any order.
    decimals, *extremes = engine.row("count/duckdb/amounts/range", line_values=line_values)
    unit = 10**decimals
    lowest, _, highest = sorted([0, *(int(Fraction(value) * unit) for value in extremes)])
    digits = (highest - lowest).bit_length()
    of_amounts = {"unit": unit, "lowest": lowest, "amount_type": integer_type(highest - lowest), "digits": digits}

    def sum_slice(some: Table, values: Values) -> list[Rowset]:
        values = {**values, **of_amounts, "items": wanted.items, "itemsets": wanted.itemsets}
        baskets = engine.create(
            "valued", "count/duckdb/amounts/baskets", baskets=some, line_values=line_values, **values
        )
        planes = engine.copy("planes", words_of(numbered(baskets), values))
        blocks = engine.copy("blocks", blocks_of(planes, values))
        words = relation("count/duckdb/itemset_words", shared=intersections(wanted, blocks, values), **values)
        return [engine.create("sums", "count/duckdb/amounts/sums", words=words, planes=planes, **values)]

    pairs = relation("count/duckdb/amounts/pairs", pairs=wanted.pairs())
    sums = in_slices(wanted, pairs, sum_slice)
    return relation("count/duckdb/amounts/totals", sums=sums, items=wanted.items, decimals=decimals)
