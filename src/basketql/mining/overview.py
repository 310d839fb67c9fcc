"""What a report needs beside the rules: the pairs of the commonest items, and the sizes of the baskets."""

import json
import math

from basketql.count.level import Level
from basketql.db.duckdb_engine import Engine
from basketql.db.templates import render
from basketql.encode.baskets import Encoded, Frequent, basket_sizes, keep_frequent

_TOP_ITEMS = 30


def size_counts(engine: Engine, encoded: Encoded) -> str:
    return json.dumps(basket_sizes(engine, encoded))


def top_pairs(engine: Engine, encoded: Encoded, plain: Frequent | None, pairs: Level | None) -> str:
    """A SELECT of the rows to store. A `plain` run's frequent items and pairs spare most of the counting."""
    if plain is None or plain.items.rows < min(_TOP_ITEMS, encoded.item_counts.rows, 2):
        [(count,)] = engine.run(f"SELECT list_min(max(support_count, {_TOP_ITEMS})) FROM {encoded.item_counts}")
        plain, pairs = keep_frequent(engine, encoded, count or 1), None
    first = max(plain.items.rows - _TOP_ITEMS, 0)
    known = pairs.itemsets if pairs else None
    found = engine.row("db/count", relation=known, condition=f"prefix_id >= {first}")[0] if known else 0
    if found == math.comb(plain.items.rows - first, 2) and known:
        counts = f"(SELECT prefix_id AS first_id, item_id AS second_id, support_count AS together FROM {known})"
    else:
        counts = str(
            engine.create(
                "top_pairs", "mining/top_pairs", first=first, known=known, items=plain.items, baskets=plain.baskets
            )
        )
    items = f"(SELECT * FROM {plain.items} WHERE item_id >= {first})"
    return render("judge/named_pairs", pairs=counts, items=items, has_p_value=False)
