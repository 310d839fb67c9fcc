"""A run as the relations that readers know, for targets that keep no store of their own."""

from functools import partial

from basketql.engines.databases import Database
from basketql.engines.duckdb_engine import Engine
from basketql.settings import DEFAULT_SCHEMA
from basketql.store.save import Parcel, admit, insert_rows
from basketql.store.store import Store

# `runs` is last: a run that is listed there is whole.
_RELATIONS = (
    *("itemsets", "itemset_items", "rules", "rule_items"),
    *("segments", "segment_itemsets", "segment_rules", "exclusions", "recommendations", "runs"),
)


def as_relations(engine: Engine, parcel: Parcel, run_id: int) -> dict[str, str]:
    """A SELECT for each relation, from a store in memory."""
    engine.run("ATTACH ':memory:' AS published")
    store = Store(Database(engine.session, "published", "memory", is_borrowed=False), DEFAULT_SCHEMA)
    store.upgrade()
    engine.run(f"UPDATE {store.schema}.run_counter SET last_run_id = {run_id - 1}")
    admit(engine.run, store.schema, parcel, partial(insert_rows, engine, store), is_copy=False)
    engine.join_freely()
    return {name: f"SELECT * FROM {store.schema}.{name}" for name in _RELATIONS}
