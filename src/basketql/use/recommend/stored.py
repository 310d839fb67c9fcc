"""Reads the rules that recommend, and keeps what they recommended."""

from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.options.settings import DEFAULT_WAIT
from basketql.store.save import delete_rows, insert_rows, writing
from basketql.store.stored_run import StoredRun, find_run
from basketql.store.writer import RECOMMENDATIONS
from basketql.use.listings import Listing, listing_of


def one_segment(run: StoredRun, segment: str | None) -> str | None:
    if segment == "*":
        raise InputError("Recommendations come from one --segment, or from the pooled baskets.")
    return None if segment is None else run.find_segment(segment)


class Offers(NamedTuple):
    """What a run recommends from, as scratch tables. `members` are the items of its itemsets."""

    rules: Table
    members: Table
    companions: Table | None
    items: Table
    ancestors: Table


def bring_offers(engine: DuckDBEngine, run: StoredRun, segment: str | None) -> Offers:
    return Offers(
        run.bring(engine, "use/recommend/rules", segment=one_segment(run, segment), antecedents=None),
        run.bring(engine, "use/recommend/members"),
        run.bring_table(engine, "stored_companions") if run.has_companions else None,
        run.bring(engine, "use/recommend/items", has_companions=run.has_companions),
        run.bring_table(engine, "stored_ancestors"),
    )


def why_nothing(run: StoredRun, baskets: str, holds_all: bool = False) -> str:
    if run.has_companions:
        return f"No rule of run {run.run_id} applies, and no companion is missing from {baskets}."
    reason = f"No rule of run {run.run_id} with a lift above 1 leads from {baskets} to one more item."
    if holds_all:
        reason = f"All that the rules of run {run.run_id} recommend is in {baskets} already."
    return f"{reason} A run with --companions 5 has suggestions for every item."


def save(engine: DuckDBEngine, db: Location, schema: str, run: StoredRun, rows: Table, progress: Progress) -> Listing:
    with writing(engine, db, schema, DEFAULT_WAIT, progress) as store:
        store.upgrade()
        # The run may have been deleted while the baskets were scored.
        run = find_run(store, run.run_uuid)
        delete_rows(store.session.run, store.schema, [run.run_id], RECOMMENDATIONS)
        insert_rows(engine, store, RECOMMENDATIONS, run.run_id, f"SELECT * FROM {rows}")
    listing = listing_of(run.select("recommendations"), ["basket_id ASC", "rank ASC"])
    return listing._replace(rows_with_lists=run.sql("use/recommend/with_lists"))
