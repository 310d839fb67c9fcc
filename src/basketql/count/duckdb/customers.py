"""The customers of itemsets. With a customer's baskets next to each other, one addition finds the repeats in a word."""

from basketql.count.duckdb import numbered
from basketql.count.duckdb.bitmaps import blocks_of
from basketql.count.duckdb.itemsets import in_slices, intersections, words_of
from basketql.count.itemsets import Wanted
from basketql.db.engine import Rowset, Table, Values
from basketql.db.templates import relation

# A word is taken apart in pieces, whose bits are looked up in a table.
_PIECE_BITS = 11


def count_customers(wanted: Wanted) -> str:
    engine = wanted.engine.local
    bits = engine.create("bits", "count/duckdb/customers/bits", piece_bits=_PIECE_BITS)

    def count_slice(some: Table, values: Values) -> list[Rowset]:
        baskets = numbered(engine.create("by_customer", "count/duckdb/customers/baskets", baskets=some))
        places = engine.create("places", "count/duckdb/places", baskets=baskets, starts=None, is_sorted=True, **values)
        blocks = engine.copy("blocks", blocks_of(words_of(baskets, values, places), values))
        words = relation("count/duckdb/itemset_words", shared=intersections(wanted, blocks, values), **values)
        lines = engine.create("lines", "count/duckdb/customers/lines", places=places, baskets=baskets, **values)
        repeats = engine.create("repeats", "count/duckdb/customers/repeats", words=words, lines=lines, **values)
        of_pieces = {"bits": bits, "piece_bits": _PIECE_BITS}
        return [
            engine.create(
                "counts", "count/duckdb/customers/counts", repeats=repeats, lines=lines, **of_pieces, **values
            )
        ]

    return relation("count/duckdb/customers/totals", counts=in_slices(wanted, wanted.pairs(), count_slice))
