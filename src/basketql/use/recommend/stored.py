"""Reads the rules that recommend, and keeps what they recommended."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from basketql.common.errors import InputError
from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.duckdb_engine import DuckDBEngine, Table
from basketql.db.quoting import literal
from basketql.db.templates import relation, render
from basketql.options.settings import DEFAULT_WAIT
from basketql.store import views
from basketql.store.finder import Run
from basketql.store.save import delete_rows, insert_rows, writing
from basketql.store.writer import RECOMMENDATIONS
from basketql.use.listings import Listing, Reader


def _values(reader: Reader, run: Run, segment: str | None) -> dict[str, object]:
    if segment == "*":
        raise InputError("Recommendations come from one --segment, or from the pooled baskets.")
    chosen = None if segment is None else reader.find_segment(run, segment)
    return {"schema": reader.store.schema, "run_id": run.run_id, "segment": chosen, "factor": views.RULE_ID_FACTOR}


class Matching(NamedTuple):
    """How a basket's items find the run's. It is the same for a list of items and for any source."""

    tidies: bool
    folds_codes: bool
    has_ranges: bool

    @classmethod
    def of(cls, run: Run, fold_case: bool, exact_items: bool) -> "Matching":
        folds_codes = not exact_items and bool(fold_case or run.settings.get("fold_case"))
        tidies = folds_codes or not (exact_items or run.settings.get("exact_items"))
        return cls(tidies, folds_codes, run.settings.get("layout") == "attributes")

    def keys(self, catalog: object, items: object, ancestors: object) -> str:
        return relation("use/recommend/keys", catalog=catalog, items=items, ancestors=ancestors, **self._asdict())


def _items_and_ancestors(reader: Reader, run: Run) -> list[str]:
    tables = ("stored_items", "stored_ancestors")
    return [f"(SELECT * FROM {reader.store.schema}.{table} WHERE run_id = {run.run_id})" for table in tables]


def _match(reader: Reader, run: Run, names: Sequence[str], matching: Matching) -> list[tuple[str, str]]:
    """Each name with each key that it stands for, those of its categories too."""
    typed = f"(SELECT item AS code, item FROM unnest([{', '.join(map(literal, names))}]) AS typed (item))"
    return reader.store.session.run(f"FROM {matching.keys(typed, *_items_and_ancestors(reader, run))}")


def for_items(
    reader: Reader, run: Run, segment: str | None, names: Sequence[str], matching: Matching, limit: int | None
) -> tuple[Listing, list[str]]:
    """Real baskets hold rare items, so a name that the run does not know is an error only if all are."""
    if not names:
        raise InputError("Name the items of a basket, or a source of baskets.")
    found = _match(reader, run, names, matching)
    keys, matched, unknown = [key for _, key in found], {name for name, _ in found}, []
    for name in names:
        try:
            if name not in matched:
                keys += [key for _, key in _match(reader, run, reader.find_keys(run, name), matching)]
        except InputError as error:
            unknown.append(str(error))
    if not keys:
        raise InputError("\n".join(unknown))
    values = _values(reader, run, segment) | {"keys": keys}
    rows, with_lists = (
        render("use/recommend/for_items", **values, limit=limit, as_lists=form) for form in (False, True)
    )
    everything = render("use/recommend/for_items", **values, limit=None, as_lists=False)
    return Listing(rows, with_lists, f"SELECT count(*) FROM (\n{everything}\n)"), unknown


def bring_rules(engine: DuckDBEngine, reader: Reader, run: Run, segment: str | None) -> list[Table]:
    """The rules, the items of the itemsets, the items, and their categories."""
    values = _values(reader, run, segment)
    selects = [render("use/recommend/rules", **values, antecedents=None), render("use/recommend/members", **values)]
    return [reader.store.bring(engine, select) for select in (*selects, *_items_and_ancestors(reader, run))]


def save(engine: DuckDBEngine, db: Location, schema: str, run: Run, rows: Table, progress: Progress) -> Listing:
    with writing(engine, db, schema, DEFAULT_WAIT, progress) as store:
        reader = Reader(store)
        # The run may have been deleted while the baskets were scored.
        reader.find_run(run.run_uuid)
        delete_rows(store.session.run, store.schema, [run.run_id], RECOMMENDATIONS)
        insert_rows(engine, store, RECOMMENDATIONS, run.run_id, f"SELECT * FROM {rows}")
        view = views.recommendations
        return reader.plain(
            sa.select(view).where(view.c.run_id == run.run_id), view.c.basket_id.asc(), view.c.rank.asc()
        )
