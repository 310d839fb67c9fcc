"""Counts known itemsets again: in other baskets, in parts of them, by customer or by value."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from basketql.count.level import Level
from basketql.db.duckdb_engine import Engine, Table, numbered_batches
from basketql.encode.baskets import Encoded, Frequent

# A word is taken apart in pieces, whose bits are looked up in a table.
_WORD_BITS, _PIECE_BITS = 60, 12
_LINES_IN_SLICE = 3_000_000

Values = Mapping[str, object]


class Recount(NamedTuple):
    """`wanted` has the ids of the itemsets to count. Bitmaps are made for them and their prefixes, level by level."""

    engine: Engine
    encoded: Encoded
    frequent: Frequent
    levels: Sequence[Level]
    wanted: str

    def in_parts(self, baskets: str, parts: int = 1) -> Table:
        """Columns n0, n1 and so on, by the baskets' `part` if there are several."""
        totals = {f"n{part}": f"sum(n{part})::BIGINT" for part in range(parts)}
        return self._total("counts", totals, baskets, parts=parts)

    def customers(self) -> Table:
        numbers = self.engine.create(
            "customers",
            "db/select",
            select=f"SELECT DISTINCT customer FROM {self.encoded.baskets} WHERE customer NOTNULL",
        ).numbered("customer_no")
        baskets = f"(SELECT * FROM {self.encoded.baskets} JOIN {numbers} USING (customer))"
        totals = {"customer_count": "sum(customer_count)::BIGINT", "top_customer_baskets": "max(top_customer_baskets)"}
        return self._total("customers", totals, baskets, key="customer_no")

    def revenues(self, members: str) -> Table:
        def of_slice(values: Values) -> Values:
            prices = self.engine.create(
                "slice_values", "count/recount/slice_values", **values, values=self.encoded.values
            )
            return {"values": prices, "members": members}

        return self._total("revenue", {"revenue": "sum(revenue)::DOUBLE"}, self.encoded.baskets, of_slice=of_slice)

    def _total(
        self,
        template: str,
        totals: Mapping[str, str],
        baskets: str,
        parts: int = 1,
        key: str = "basket_id",
        of_slice: Callable[[Values], Values] = lambda values: {},
    ) -> Table:
        engine = self.engine
        itemsets = self._needed_itemsets()
        last_items = " UNION ALL ".join(f"SELECT item_id FROM {table}" for table in itemsets)
        shared: dict[str, object] = {
            "items": f"(SELECT * FROM {self.frequent.items} WHERE item_id IN ({last_items}))",
            "is_segmented": bool(self.frequent.segments),
            "parts": parts,
            "part": "part" if parts > 1 else "0",
            "word_bits": _WORD_BITS,
            "piece_bits": _PIECE_BITS,
        }
        if len(itemsets) > 1:
            shared["pairs"] = engine.create(
                "pairs", "count/recount/pairs", pairs=self.levels[1].itemsets, longer=itemsets[1:]
            )
        if template != "counts":
            shared["bits"] = engine.create("bits", "count/recount/bits", **shared)
        results = []
        for batch in numbered_batches(math.ceil(self.encoded.lines.used / _LINES_IN_SLICE)):
            with engine.dropping_tables() as kept:
                chosen = engine.create("slice", "count/recount/baskets", baskets=baskets, key=key, **batch)
                values = shared | {"baskets": chosen.numbered("basket_no")}
                values |= of_slice(values)
                for level in self._bitmaps(itemsets, values):
                    kept.append(engine.create("recounted", f"count/recount/{template}", **level))
            results += kept
        return engine.create("totals", "count/recount/totals", tables=results, totals=totals)

    def _needed_itemsets(self) -> list[Table]:
        tables: list[Table] = []
        for level in reversed(self.levels):
            longer = tables[0] if tables else None
            table = self.engine.create("needed", "count/recount/wanted", level=level, wanted=self.wanted, longer=longer)
            if table.rows or level.size == 1:
                tables.insert(0, table)
        return tables

    def _bitmaps(self, itemsets: Sequence[Table], values: dict[str, object]) -> Iterator[Values]:
        """For each level, what a template needs to count its itemsets."""
        engine = self.engine
        values = values | {"lines": engine.create("lines", "count/recount/lines", **values)}
        yield values | {"itemsets": itemsets[0], "words": None}
        if len(itemsets) > 1:
            values["places"] = engine.create("places", "count/recount/places", **values)
            values["pair_words"] = engine.create("pair_words", "count/recount/pair_words", **values)
        shorter = None
        for table in itemsets[1:]:
            words = engine.create("words", "count/recount/words", **values, itemsets=table, shorter=shorter)
            if shorter:
                engine.drop(shorter)
            yield values | {"itemsets": table, "words": words}
            shorter = words
