"""The functions that list what is in the store."""

from collections.abc import Callable
from functools import partial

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


def findings(
    *,
    run: int | str | None = None,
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
    return _list(listing, run, db, schema, limit, format, output, raw)


def rules(
    *,
    run: int | str | None = None,
    segment: str | None = None,
    if_: Names = None,
    then: Names = None,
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

    `if_` keeps rules whose antecedent holds any of its items, `then` those whose consequent holds only its items.
    """
    selection = Selection(where, sort, limit, segment)
    listing = partial(listings.rules, if_items=names_of(if_), then_items=names_of(then), selection=selection)
    return _list(listing, run, db, schema, limit, format, output, raw)


def itemsets(
    *,
    run: int | str | None = None,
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
    return _list(listing, run, db, schema, limit, format, output, raw)


def exclusions(
    *,
    run: int | str | None = None,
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
    return _list(listing, run, db, schema, limit, format, output, raw)


def segments(
    *,
    run: int | str | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The segments of a run with `by`, and their counts."""
    return _list(listings.segments, run, db, schema, None, format, output, raw)


def runs(
    *,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The stored runs, from the oldest."""
    check_listing(None, format, output)
    db = resolve_db(db)
    with open_store(db, schema) as store:
        listing = listings.runs(store)
    return finish_listing(Rows(db, schema, listing, []), format, output, raw)


def _list(
    make_listing: Callable[[StoredRun], Listing],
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
    return finish_listing(Rows(db, schema, listing, [chosen], limit, list(listing.notes)), format, output, raw)


def check_listing(limit: int | None, format: str | None, output: FilePath | None) -> None:
    if limit is not None:
        whole_number("limit", limit, least=0)
    if format is not None and output is None:
        raise InputError("A format needs an output file.")


def finish_listing(rows: Rows, format: str | None, output: FilePath | None, raw: bool) -> Rows:
    if output is not None:
        rows.write(output, format, raw)
    return rows
