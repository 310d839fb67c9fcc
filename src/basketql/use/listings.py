"""The queries behind the listings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError, did_you_mean
from basketql.common.results import NOTHING_STANDS_OUT
from basketql.db.quoting import fragment, identifier, literal
from basketql.db.session import cause
from basketql.db.templates import render
from basketql.options.item_names import match_items
from basketql.options.values import option
from basketql.store.schema import DETAILS, RULE_ID_FACTOR
from basketql.store.store import Store
from basketql.store.stored_run import StoredRun
from basketql.use.recommend.matching import Matching

_FEW_ROWS = 1_000
_NOTHING_DIFFERS = "No rate differs by a quarter or more, beyond what chance, basket size or a few customers explain."
KINDS = ("closed", "maximal", "generator")


class Listing(NamedTuple):
    """SQL for the same rows in three forms: as the views have them, with items as lists, and counted."""

    rows: str
    rows_with_lists: str
    total: str
    notes: Sequence[str] = ()
    # For rows that are in the SQL itself: the store's stamp when they were read. While it holds, the run is there.
    stamp: object = None
    # The terms of its ORDER BY.
    order: Sequence[str] = ()

    def check(self, store: Store) -> None:
        """Refuse a bad --where now, and not when the rows are first used."""
        with listing_errors():
            store.session.columns(f"({self.total})")


class Selection(NamedTuple):
    """Which rows to list, and in what order."""

    where: str | None
    sort: str
    limit: int | None
    segment: str | None = None


class Lists(NamedTuple):
    """For each column that can be a list of items, SQL for its itemset's id. `run_of_row` is SQL for its run's."""

    itemsets: Mapping[str, str]
    runs: Sequence[StoredRun]
    run_of_row: str = "run_id"


def side_ids(rule_id: str = "rule_id") -> dict[str, str]:
    return {"antecedent": f"{rule_id} // {RULE_ID_FACTOR}", "consequent": f"{rule_id} % {RULE_ID_FACTOR}"}


def first_rows(
    rows: str, order: Sequence[str] = (), limit: int | None = None, where: str | None = None, columns: str = "*"
) -> str:
    return render("use/listings/first", rows=rows, order=order, limit=limit, where=where, columns=columns)


def listing_of(chosen: str, order: Sequence[str], limit: int | None = None, lists: Lists | None = None) -> Listing:
    rows = with_lists = first_rows(chosen, order, limit)
    if lists:
        values = {"rows": chosen if limit is None else rows, "run_ids": [run.run_id for run in lists.runs]}
        with_lists = lists.runs[0].sql("use/listings/with_lists", **values, **lists._asdict(), order=order)
    return Listing(rows, with_lists, first_rows(chosen, columns="count(*)"), order=order)


def runs(store: Store) -> Listing:
    store.check_readable()
    return listing_of(f"SELECT * FROM {store.schema}.runs", ["run_id ASC"])


def segments(run: StoredRun) -> Listing:
    run.find_segment("*")
    return listing_of(run.select("segments"), ["basket_count DESC", "segment ASC"])


def companions(run: StoredRun, names: Sequence[str], selection: Selection) -> Listing:
    if not run.has_companions:
        raise InputError(f"Run {run.run_id} has no companions. Mine with --companions 5.")
    keys = [literal(key) for name in names for key in _keys_with_companions(run, name)]
    conditions = [*[f"item_key IN ({', '.join(keys)})"] * bool(names), *_conditions(run, selection)]
    order = ["item_count DESC", "item_key ASC", "rank ASC"]
    return listing_of(run.select("companions", *conditions), order, selection.limit)


def _keys_with_companions(run: StoredRun, name: str) -> list[Any]:
    items = run.select("companions", "rank = 1", columns="item_key AS id, item_key, item AS label")
    if keys := match_items(run.store.session.run, f"({items})", name):
        return keys
    if spelled_otherwise := Matching.of(run, fold_case=False, exact_items=False).match(run, [name]):
        return spelled_otherwise[name]
    labels = [label for *_, label in run.store.session.run(items)]
    raise InputError(f'Run {run.run_id} has no item "{name}".{did_you_mean(name, labels)}')


def contrasts(run: StoredRun, selection: Selection) -> Listing:
    run.find_segment("*")
    segments = run.records("segments")
    if segments[0].get("contrast_count") is None:
        raise InputError(f"Run {run.run_id} was mined by a release without contrasts. Mine it again.")
    listing = listing_of(run.select("contrasts", *_conditions(run, selection)), ["rank ASC"], selection.limit)
    listing = listing._replace(rows_with_lists=render("use/listings/contrast_lists", rows=listing.rows))
    if any(row["contrast_count"] for row in segments if selection.segment in (None, "*", row["segment"])):
        return listing
    return listing._replace(notes=[_NOTHING_DIFFERS if segments[1:] else "One segment has nothing to differ from."])


def findings(run: StoredRun, selection: Selection) -> Listing:
    if not run.allows_for_size:
        raise InputError(f"Run {run.run_id} was mined by a release without findings. Mine it again.")
    chosen = run.select(_view("findings", selection), *_conditions(run, selection))
    order = ["rank ASC"] if selection.segment is None else ["segment ASC", "rank ASC"]
    listing = listing_of(chosen, order, selection.limit, Lists(side_ids(), [run]))
    is_empty = selection.segment is None and not run.records("findings", columns="rank")
    return listing._replace(notes=[NOTHING_STANDS_OUT] * (is_empty and run.rule_count > 0))


def exclusions(run: StoredRun, with_items: Sequence[str], selection: Selection) -> Listing:
    if not run.settings.get("exclusions"):
        raise InputError(f"Run {run.run_id} did not look for exclusions. Mine with --exclusions.")
    each_name = (", ".join(map(literal, run.find_items(name))) for name in with_items)
    conditions = [f"(item_a_key IN ({keys}) OR item_b_key IN ({keys}))" for keys in each_name]
    sort = "p_value" if selection.sort == "adjusted_p_value" and not run.allows_for_size else selection.sort
    ties = ["adjusted_lift", "lift", "expected_count", "item_a", "item_b"]
    order = _order(run, "exclusions", sort, ties, rising=["adjusted_lift", "lift"])
    chosen = run.select("exclusions", *conditions, *_conditions(run, selection))
    return listing_of(chosen, list(order.values()), selection.limit)


def with_items_in_rule(run: StoredRun, names: Sequence[str]) -> list[str]:
    """A condition for each name: that the rule has it on either side."""
    holding = (_holding(run, [name]) for name in names)
    return [f"({' OR '.join(f'{side} IN {itemsets}' for side in side_ids().values())})" for itemsets in holding]


def rules(
    run: StoredRun, if_items: Sequence[str], then_items: Sequence[str], with_items: Sequence[str], selection: Selection
) -> Listing:
    view, sides, conditions = _view("rules", selection), side_ids(), with_items_in_rule(run, with_items)
    if if_items:
        conditions.append(f"{sides['antecedent']} IN {_holding(run, if_items)}")
    if then_items:
        conditions.append(f"({sides['consequent']}, consequent_size) IN {_holding(run, then_items, counts=True)}")
    order = _order(run, view, selection.sort, ["lift", "support_count", "antecedent", "consequent", "rule_id"])
    unquoted = re.sub("'[^']*'", "", selection.where or "")
    for name, options in DETAILS.items():
        is_asked = name in order or re.search(rf"\b{name}\b(?! +is +null)", unquoted, re.IGNORECASE)
        if is_asked and not any(map(run.settings.get, options)):
            raise InputError(f"Run {run.run_id} has no {name}. Mine with {option(options[0])}.")
    return _listing(run, view, conditions, selection, list(order.values()), sides)


def itemsets(run: StoredRun, with_items: Sequence[str], kind: str | None, selection: Selection) -> Listing:
    view = _view("itemsets", selection)
    conditions = [f"itemset_id IN {_holding(run, [name])}" for name in with_items]
    if kind is not None:
        conditions.append(f"itemset_id NOT IN ({run.sql('use/listings/not_of_kind', kind=_known_kind(run, kind))})")
    order = _order(run, view, selection.sort, ["support_count", "items"])
    return _listing(run, view, conditions, selection, list(order.values()), {"items": "itemset_id"})


def _view(noun: str, selection: Selection) -> str:
    return noun if selection.segment is None else f"segment_{noun}"


def _holding(run: StoredRun, names: Sequence[str], counts: bool = False) -> str:
    ids = [item_id for name in names for item_id in run.find_ids(name)]
    return f"({run.sql('use/listings/holding', ids=ids, counts=counts)})"


def _conditions(run: StoredRun, selection: Selection) -> Iterator[str]:
    if selection.segment is not None and run.find_segment(selection.segment) != "*":
        yield f"segment = {literal(str(selection.segment))}"
    if selection.where:
        yield fragment(selection.where)


def _listing(
    run: StoredRun, view: str, conditions: list[str], selection: Selection, order: list[str], ids: Mapping[str, str]
) -> Listing:
    conditions, limit = [*conditions, *_conditions(run, selection)], selection.limit
    chosen = run.select(view, *conditions)
    count = first_rows(chosen, columns="count(*)")
    if not conditions and selection.segment is None:
        count = run.select("runs", columns=f"{view.removesuffix('s')}_count")
    if view.endswith("rules") and 0 < (limit or 0) <= _FEW_ROWS:
        # Finding the first rules needs a few columns, and spares all the others their forty.
        with listing_errors():
            first = run.store.session.run(first_rows(chosen, order, limit, columns="rule_id"))
        chosen, limit = run.select(view, f"rule_id IN ({', '.join(str(row[0]) for row in first) or -1})"), None
    return listing_of(chosen, order, limit, Lists(ids, [run]))._replace(total=count)


def _order(run: StoredRun, view: str, sort: str, ties: Sequence[str], rising: Sequence[str] = ()) -> dict[str, str]:
    """The terms of ORDER BY, by column. Text goes from A, and numbers but p-values from the highest unless `rising`."""
    types = run.store.session.columns(f"{run.store.schema}.{view}")
    sortable = {name: name for name in types if not name.endswith(("_id", "_key"))} | {"count": "support_count"}
    if (first := sortable.get(str(sort).strip().lower())) is None:
        advice = did_you_mean(str(sort), sortable) or f" There are: {', '.join(sortable)}."
        raise InputError(f'There is no measure "{sort}" to sort {view} by.{advice}')
    rising = [*rising, "p_value", "adjusted_p_value", *(name for name in types if types[name] == "VARCHAR")]
    names = (name for name in (first, *ties, "segment") if name in types)
    return {name: f"{identifier(name)} {'ASC' if name in rising else 'DESC'} NULLS LAST" for name in names}


def _known_kind(run: StoredRun, kind: str) -> str:
    if kind not in KINDS:
        raise InputError(f"--kind is one of {', '.join(KINDS)}.{did_you_mean(str(kind), KINDS)}")
    if run.is_targeted:
        way = "" if run.settings.get("if_") or run.settings.get("then") else " Mine with --kinds."
        raise InputError(f"Run {run.run_id} stores only the itemsets of its rules, and --kind compares with all.{way}")
    if run.is_cut_short and not run.settings.get("kinds"):
        raise InputError(
            f"--max-length cut run {run.run_id} short, so the kinds of its itemsets are unknown. Mine with --kinds."
        )
    return kind


@contextmanager
def listing_errors() -> Iterator[None]:
    """The rest of a listing's SQL is ours, so what DuckDB cannot parse or evaluate is in --where."""
    try:
        yield
    except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
        raise InputError(f"--where cannot be evaluated: {cause(error)}") from error
