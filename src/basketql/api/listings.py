"""The functions that list what is in the store."""

from collections.abc import Callable
from functools import partial
from typing import Any

from basketql.api.summary import RunLike, takes_summaries
from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.db.databases import Location
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.options.values import Names, names_of, whole_number
from basketql.store.store import open_store, resolve_db
from basketql.store.stored_run import StoredRun, find_run
from basketql.use import listings
from basketql.use.listings import Listing, Selection
from basketql.use.rows import Rows
from basketql.use.show import listings as show
from basketql.use.show.listings import Look


@takes_summaries
def findings(
    *,
    run: RunLike = None,
    segment: str | None = None,
    where: str | None = None,
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """What stands out in a run, by default the newest: a rule and a sentence for each family of items."""
    listing = partial(listings.findings, selection=Selection(where, "rank", limit, segment))
    return _list(listing, Look("finding", show.finding_list), run, db, schema, limit, format, output, raw)


@takes_summaries
def rules(
    *,
    run: RunLike = None,
    segment: str | None = None,
    if_: Names = None,
    then: Names = None,
    with_: Names = None,
    where: str | None = None,
    sort: str = "lift",
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The rules of a run, by default the newest. With `output`, they are also written to that file.

    `if_` keeps rules whose antecedent holds any of its items, `then` those whose consequent holds only its items,
    and `with_` those that hold all of its items on either side.
    """
    selection = Selection(where, sort, limit, segment)
    sides: dict[str, Any] = {"if_items": names_of(if_), "then_items": names_of(then), "with_items": names_of(with_)}
    listing = partial(listings.rules, **sides, selection=selection)
    return _list(
        listing, Look("rule", partial(show.rule_table, sort=str(sort))), run, db, schema, limit, format, output, raw
    )


@takes_summaries
def itemsets(
    *,
    run: RunLike = None,
    segment: str | None = None,
    with_: Names = None,
    kind: str | None = None,
    where: str | None = None,
    sort: str = "count",
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The frequent itemsets of a run, by default the newest. `with_` keeps those that hold all of its items."""
    selection = Selection(where, sort, limit, segment)
    listing = partial(listings.itemsets, with_items=names_of(with_), kind=kind, selection=selection)
    return _list(listing, Look("itemset", show.itemset_table), run, db, schema, limit, format, output, raw)


@takes_summaries
def exclusions(
    *,
    run: RunLike = None,
    with_: Names = None,
    where: str | None = None,
    sort: str = "adjusted_p_value",
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The pairs of items that repel each other, of a run with `exclusions=True`."""
    selection = Selection(where, sort, limit)
    listing = partial(listings.exclusions, with_items=names_of(with_), selection=selection)
    return _list(listing, Look("exclusion", show.exclusion_table), run, db, schema, limit, format, output, raw)


@takes_summaries
def companions(
    item: str | int | None = None,
    *,
    run: RunLike = None,
    where: str | None = None,
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The companions of one item, or of every item from the best seller, of a run with `companions`."""
    listing = partial(listings.companions, names=names_of(item), selection=Selection(where, "rank", limit))
    return _list(listing, Look("companion", show.companion_table), run, db, schema, limit, format, output, raw)


@takes_summaries
def contrasts(
    *,
    run: RunLike = None,
    segment: str | None = None,
    where: str | None = None,
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The items and rules whose rate in a segment differs from the rest, from the clearest, of a run with `by`."""
    selection = Selection(where, "rank", limit, None if segment is None else str(segment))
    listing = partial(listings.contrasts, selection=selection)
    return _list(listing, Look("contrast", show.contrast_table), run, db, schema, limit, format, output, raw)


@takes_summaries
def segments(
    *,
    run: RunLike = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The segments of a run with `by`, from the largest, and their counts."""
    return _list(listings.segments, Look("segment", show.segment_table), run, db, schema, None, format, output, raw)


def _list(
    make_listing: Callable[[StoredRun], Listing],
    look: Look,
    run: int | str | None,
    db: Location | None,
    schema: str,
    limit: int | None,
    format: str | None,
    output: FilePath | None,
    raw: bool,
) -> Rows:
    check_listing(limit, format, output)
    db = resolve_db(db)
    with open_store(db, schema) as store:
        chosen = find_run(store, run)
        listing = make_listing(chosen)
        listing.check(store)
    return finish_listing(Rows(db, schema, listing, look, [chosen], limit, list(listing.notes)), format, output, raw)


def check_listing(limit: int | None, format: str | None, output: FilePath | None) -> None:
    if limit is not None:
        whole_number("limit", limit, least=0)
    if format is not None and output is None:
        raise InputError("A format needs an output file.")


def finish_listing(rows: Rows, format: str | None, output: FilePath | None, raw: bool) -> Rows:
    if output is not None:
        rows.write(output, format, raw)
    return rows
