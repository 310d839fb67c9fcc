"""Reads the rules that recommend, and keeps what they recommended."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.engine import Table
from basketql.db.templates import relation
from basketql.options.settings import DEFAULT_WAIT
from basketql.store.save import delete_rows, insert_rows, writing
from basketql.store.stored_run import StoredRun, find_run
from basketql.store.writer import RECOMMENDATIONS
from basketql.use.listings import Listing, Lists, listing_of, side_ids

_ITEMS_AND_ANCESTORS = ("stored_items", "stored_ancestors")


def _one_segment(run: StoredRun, segment: str | None) -> str | None:
    if segment == "*":
        raise InputError("Recommendations come from one --segment, or from the pooled baskets.")
    return None if segment is None else run.find_segment(segment)


class Matching(NamedTuple):
    """How a basket's items find the run's. It is the same for a list of items and for any source."""

    tidies: bool
    folds_codes: bool
    has_ranges: bool

    @classmethod
    def of(cls, run: StoredRun, fold_case: bool, exact_items: bool) -> Matching:
        folds_codes = not exact_items and bool(fold_case or run.settings.get("fold_case"))
        tidies = folds_codes or not (exact_items or run.settings.get("exact_items"))
        return cls(tidies, folds_codes, run.settings.get("layout") == "attributes")

    def keys(self, own_items: object, items: object, ancestors: object) -> str:
        """`own_items` is a relation with the code and the item of everything in the baskets."""
        return relation("use/recommend/keys", own_items=own_items, items=items, ancestors=ancestors, **self._asdict())

    def match(self, run: StoredRun, names: Iterable[str]) -> list[tuple[str, str]]:
        """Each name with each key that it stands for, those of its categories too."""
        known = (f"({run.select(table)})" for table in _ITEMS_AND_ANCESTORS)
        return run.store.session.run(self.keys(relation("use/recommend/typed", names=names), *known))


def for_items(
    run: StoredRun, segment: str | None, names: Sequence[str], matching: Matching, limit: int | None
) -> tuple[Listing, list[str]]:
    """Real baskets hold rare items, so a name that the run does not know is an error only if all are."""
    if not names:
        raise InputError("Name the items of a basket, or a source of baskets.")
    found = matching.match(run, names)
    keys, matched, unknown = [key for _, key in found], {name for name, _ in found}, []
    for name in names:
        try:
            if name not in matched:
                keys += [key for _, key in matching.match(run, run.find_items(name))]
        except InputError as error:
            unknown.append(str(error))
    if not keys:
        raise InputError("\n".join(unknown))
    chosen = run.sql("use/recommend/for_items", segment=_one_segment(run, segment), keys=keys)
    return listing_of(chosen, ["rank ASC"], limit, Lists({"antecedent": side_ids()["antecedent"]}, [run])), unknown


def bring_rules(engine: DuckDBEngine, run: StoredRun, segment: str | None) -> list[Table]:
    """The rules, the items of the itemsets, the items, and their categories."""
    return [
        run.bring(engine, "use/recommend/rules", segment=_one_segment(run, segment), antecedents=None),
        run.bring(engine, "use/recommend/members"),
        *(run.bring_table(engine, table) for table in _ITEMS_AND_ANCESTORS),
    ]


def save(engine: DuckDBEngine, db: Location, schema: str, run: StoredRun, rows: Table, progress: Progress) -> Listing:
    with writing(engine, db, schema, DEFAULT_WAIT, progress) as store:
        # The run may have been deleted while the baskets were scored.
        run = find_run(store, run.run_uuid)
        delete_rows(store.session.run, store.schema, [run.run_id], RECOMMENDATIONS)
        insert_rows(engine, store, RECOMMENDATIONS, run.run_id, f"SELECT * FROM {rows}")
    return listing_of(run.select("recommendations"), ["basket_id ASC", "rank ASC"])
