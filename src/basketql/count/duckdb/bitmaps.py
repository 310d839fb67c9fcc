"""Turns baskets into bitmaps: of single items, which all number the baskets alike, or of pairs."""

import math

from basketql.count.plan import Plan
from basketql.db.background import side_by_side
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Engine, Table, Values, where
from basketql.db.templates import relation

_SAMPLED_ONE_IN = 16


def blocks_of(words: object, values: Values, first_block: int = 0) -> str:
    return relation("count/duckdb/blocks", words=words, first_block=first_block, **values)


def item_bitmaps(engine: Engine, baskets: object, values: Values) -> Table:
    return engine.copy(
        "item_bitmaps", blocks_of(relation("count/duckdb/item_words", baskets=baskets, **values), values)
    )


def merged_baskets(engine: Engine, baskets: Table, plan: Plan) -> tuple[str, list[int]]:
    """Equal baskets once for each binary digit of their number, and each block's weight. Too many get no weights."""
    # Equal baskets are in the sample together, so it has its share of the distinct ones.
    sample = where(baskets, f"list_bit_xor(item_ids) % {_SAMPLED_ONE_IN} = 0")
    if engine.count(relation("count/duckdb/distinct_baskets", baskets=sample)) * _SAMPLED_ONE_IN > plan.most_merged:
        return "", []
    distinct = engine.create("distinct_baskets", "count/duckdb/distinct_baskets", baskets=baskets)
    digits = relation("count/duckdb/weighted_baskets", baskets=distinct, digits=baskets.rows.bit_length())
    of_weight = engine.run(f"SELECT weight, count(*) FROM {digits} GROUP BY weight ORDER BY weight")
    if sum(rows for _, rows in of_weight) > plan.most_merged:
        return "", []
    weights, starts = list[int](), {}
    for weight, rows in of_weight:
        starts[weight] = len(weights) * plan.block_baskets
        weights += [weight] * math.ceil(rows / plan.block_baskets)
    return relation("count/duckdb/merged_baskets", baskets=digits, starts=starts), weights


def only_these_pairs(engine: Engine, pairs: object, values: Values) -> dict[str, object]:
    """What lets just these (prefix_id, item_id) through to count/duckdb/words.sql."""
    first_items = engine.create("first_items", "count/duckdb/wanted_stretches", pairs=pairs, **values)
    cells = relation("count/duckdb/wanted_cells", pairs=pairs, first_items=first_items)
    return {"first_items": first_items, "sieve": cells, "are_exact": True}


def pair_words(engine: DuckDBEngine, baskets: Table, first: int, size: int, values: Values) -> list[Table]:
    """From the basket `first` on, `size` at a time, so that the join's hash table stays in the processor's cache."""
    count, starts, slices = baskets.rows - first, None, []
    if count > size:
        starts = engine.create(
            "starts", "count/duckdb/slices", baskets=baskets.slice(first, count), first=first, size=size
        )
    for number in range(max(math.ceil(count / size), 1)):
        some = baskets.slice(first + number * size, size)
        earlier = where(starts, f"slice = {number}") if number else None
        slices.append(
            {"baskets": some, "places": relation("count/duckdb/places", baskets=some, starts=earlier, **values)}
        )
    return side_by_side(engine, lambda db, some: db.create("words", "count/duckdb/words", **values, **some), slices)
