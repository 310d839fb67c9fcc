"""The customers of itemsets. A customer's baskets are neighbours in each bitmap, so one mask finds them in a word."""

from basketql.count.duckdb import numbered
from basketql.count.duckdb.bitmaps import blocks_of
from basketql.count.duckdb.itemsets import in_slices, intersections, words_of
from basketql.count.itemsets import Wanted
from basketql.db.engine import Rowset, Table, Values
from basketql.db.templates import relation


def count_customers(wanted: Wanted) -> str:
    engine = wanted.engine.local

    def count_slice(some: Table, values: Values) -> list[Rowset]:
        baskets = numbered(engine.create("by_customer", "count/duckdb/customers/baskets", baskets=some))
        places = engine.create("places", "count/duckdb/places", baskets=baskets, starts=None, is_sorted=True, **values)
        blocks = engine.copy("blocks", blocks_of(words_of(baskets, values, places), values))
        shared = relation("count/duckdb/itemset_words", shared=intersections(wanted, blocks, values), **values)
        masks = engine.create("masks", "count/duckdb/customers/masks", places=places, baskets=baskets, **values)
        words = engine.create("shared_words", "count/duckdb/customers/words", words=shared, masks=masks)
        return [engine.create("counts", "count/duckdb/customers/counts", words=words, masks=masks)]

    return relation("count/duckdb/customers/totals", counts=in_slices(wanted, wanted.pairs(), count_slice))
