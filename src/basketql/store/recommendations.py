"""Reads the rules that recommend, and keeps what they recommended."""

from collections.abc import Sequence

import sqlalchemy as sa

from basketql.engines.databases import Location
from basketql.engines.duckdb_engine import Engine, Table
from basketql.errors import InputError
from basketql.progress import COMMITTING, Progress
from basketql.quoting import literal
from basketql.settings import DEFAULT_WAIT
from basketql.store import views
from basketql.store.finder import Run
from basketql.store.queries import Listing, Reader
from basketql.store.save import insert_rows
from basketql.store.store import open_store
from basketql.templates import render


def _values(reader: Reader, run: Run, segment: str | None) -> dict[str, object]:
    if segment == "*":
        raise InputError("Recommendations come from one --segment, or from the pooled baskets.")
    chosen = None if segment is None else reader.find_segment(run, segment)
    return {"schema": reader.store.schema, "run_id": run.run_id, "segment": chosen, "factor": views.RULE_ID_FACTOR}


def for_items(
    reader: Reader, run: Run, segment: str | None, names: Sequence[str], limit: int | None
) -> tuple[Listing, list[str]]:
    """Real baskets hold rare items, so a name that the run does not know is an error only if all are."""
    keys, unknown = [], []
    of_run = f"FROM {reader.store.schema}.stored_ancestors WHERE run_id = {run.run_id}"
    for name in names:
        try:
            keys += reader.find_keys(run, name)
        except InputError as error:
            has_category = reader.store.session.run(f"SELECT 1 {of_run} AND item_key = {literal(name)}")
            keys += [name] * bool(has_category)
            unknown += [] if has_category else [str(error)]
    if not keys:
        raise InputError("\n".join(unknown) or "Name the items of a basket, or a source of baskets.")
    values = _values(reader, run, segment) | {"keys": keys}
    rows, with_lists = (render("recommend/for_items", **values, limit=limit, as_lists=form) for form in (False, True))
    everything = render("recommend/for_items", **values, limit=None, as_lists=False)
    return Listing(rows, with_lists, f"SELECT count(*) FROM (\n{everything}\n)"), unknown


def bring_rules(engine: Engine, reader: Reader, run: Run, segment: str | None) -> tuple[Table, Table, Table]:
    """The rules, the items of the itemsets, and the items' categories."""
    store, values = reader.store, _values(reader, run, segment)
    return (
        store.bring(engine, render("recommend/rules", **values, antecedents=None)),
        store.bring(engine, render("recommend/members", **values)),
        store.bring(engine, f"SELECT * FROM {store.schema}.stored_ancestors WHERE run_id = {run.run_id}"),
    )


def save(engine: Engine, db: Location, schema: str, run: Run, rows: Table, progress: Progress) -> Listing:
    engine.prepare_to_save(may_delete=True)
    with open_store(db, schema, engine.session, write=True, wait=DEFAULT_WAIT) as store, store.transaction():
        reader = Reader(store)
        # The run may have been deleted while the baskets were scored.
        reader.find_run(run.run_uuid)
        store.session.run(f"DELETE FROM {store.schema}.stored_recommendations WHERE run_id = {run.run_id}")
        insert_rows(engine, store, run.run_id, {"stored_recommendations": f"SELECT * FROM {rows}"})
        view = views.recommendations
        listing = reader.plain(
            sa.select(view).where(view.c.run_id == run.run_id), view.c.basket_id.asc(), view.c.rank.asc()
        )
        progress(COMMITTING)
    return listing
