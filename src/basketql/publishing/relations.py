"""A run as the relations that readers know, for targets that keep no store of their own."""

from functools import partial

from basketql.db.databases import Database
from basketql.db.duckdb_engine import Engine
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.store.save import Parcel, insert_rows, insert_run
from basketql.store.store import Store

# `runs` is last: a run that is listed there is whole.
RELATIONS = (
    *("itemsets", "itemset_items", "rules", "rule_items"),
    *("segments", "segment_itemsets", "segment_rules", "exclusions", "recommendations", "runs"),
)


def as_relations(engine: Engine, parcel: Parcel, run_id: int) -> dict[str, str]:
    """A SELECT for each relation, from a store in memory."""
    engine.run("ATTACH ':memory:' AS published")
    store = Store(Database(engine.session, "published", "memory", is_borrowed=False), DEFAULT_SCHEMA)
    store.upgrade()
    insert_run(engine.run, store.schema, parcel, run_id, partial(insert_rows, engine, store))
    return {name: f"SELECT * FROM {store.schema}.{name}" for name in RELATIONS}
