"""`explain`: one rule, from the store or counted in a source."""

from dataclasses import replace
from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.api.summary import RunLike, takes_summaries
from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import FilePath
from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.encode.workspace import SourceLike
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.options.values import Day, Names, names_of
from basketql.store.store import open_store
from basketql.store.stored_run import find_run
from basketql.use.explain import counted
from basketql.use.explain.explanation import Explanation, explanation
from basketql.use.explain.stored import in_store

_MOST_ITEMS = 20


def _explain(call: Call, source: SourceLike, run: int | str | None, segment: str | None) -> Explanation:
    left, right = (list(dict.fromkeys(names_of(side))) for side in (call.settings.if_, call.settings.then))
    if not left or not right:
        raise InputError("Name both sides of the rule, with --if and --then.")
    if len(left) + len(right) > _MOST_ITEMS:
        raise InputError(f"A rule to explain may have {_MOST_ITEMS} items, not {len(left) + len(right)}.")
    recounts = source is not None or call.options.given() or call.settings.max_basket_size
    if recounts and run is not None:
        raise InputError("Give --run for a stored rule or a source to count it in, not both.")
    with call.open_workspace(source) as work:
        if recounts:
            settings = replace(call.settings, if_=None, then=right)
            found = counted.in_source(work, settings, left, right, segment)
        else:
            with open_store(work.db, call.schema, work.engine.local.session) as store:
                found = in_store(find_run(store, run), left, right, segment)
        sides, origin, by_segment, details, *_ = found
        segments = {name: counts for name, counts in by_segment.items() if name is not None}
        if segment not in by_segment:
            advice = did_you_mean(str(segment), segments) if segments else " Segments come from --by."
            raise InputError(f'There is no segment "{segment}" in {origin}.{advice}')
        cells = sides.cells(by_segment[segment])
        measures = counted.measure(work.engine.local, cells) | details if cells else {}
    if segment is None:
        return explanation(found, origin, by_segment[None], segments, measures)
    return explanation(found, f"{origin}, segment {segment}", by_segment[segment], {}, measures)


@takes_summaries
@implemented_by(_explain)
def explain(  # type: ignore[empty-body]
    source: SourceLike = None,
    *,
    table: str | None = None,
    query: str | None = None,
    where: str | None = None,
    layout: str | None = None,
    basket: Names = None,
    item: str | int | None = None,
    quantity: str | int | None = None,
    item_name: str | int | None = None,
    exclude_item: Names = None,
    fold_case: bool = False,
    exact_items: bool = False,
    header: bool | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    date_format: str | None = None,
    bins: Names = None,
    time: str | int | None = None,
    since: Day | None = None,
    until: Day | None = None,
    last: str | None = None,
    category: Names = None,
    catalog: Any = None,
    catalog_table: str | None = None,
    catalog_key: str | None = None,
    by: str | int | None = None,
    customer: str | int | None = None,
    if_: Names = None,
    then: Names = None,
    run: RunLike = None,
    segment: str | None = None,
    max_basket_size: int | None = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Explanation:
    """The rule whose sides are exactly `if_` and `then`: from a stored run, or counted afresh if a source is named."""
