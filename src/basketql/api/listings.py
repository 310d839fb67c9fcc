"""The functions that list what is in the store."""

from collections.abc import Callable

from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.db.databases import Location
from basketql.options.settings import DEFAULT_SCHEMA, Names, names_of, whole_number
from basketql.store.finder import Run
from basketql.store.store import open_store, resolve_db
from basketql.use.listings import Choice, Listing, Reader, listing_errors
from basketql.use.rows import Rows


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

    def listing(reader: Reader, chosen: Run) -> Listing:
        return reader.rules(chosen, names_of(if_), names_of(then), Choice(where, sort, limit, segment))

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

    def listing(reader: Reader, chosen: Run) -> Listing:
        return reader.itemsets(chosen, names_of(with_), kind, Choice(where, sort, limit, segment))

    return _list(listing, run, db, schema, limit, format, output, raw)


def exclusions(
    *,
    run: int | str | None = None,
    with_: Names = None,
    where: str | None = None,
    sort: str = "p_value",
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Rows:
    """The pairs of items that repel each other, of a run with `exclusions=True`."""

    def listing(reader: Reader, chosen: Run) -> Listing:
        return reader.exclusions(chosen, names_of(with_), Choice(where, sort, limit))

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
    return _list(Reader.segments, run, db, schema, None, format, output, raw)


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
        listing = Reader(store).runs()
    return finish_listing(Rows(db, schema, listing, []), format, output, raw)


def _list(
    make_listing: Callable[[Reader, Run], Listing],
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
        reader = Reader(store)
        chosen = reader.find_run(run)
        listing = make_listing(reader, chosen)
        with listing_errors():
            store.session.columns(f"({listing.count})")
    return finish_listing(Rows(db, schema, listing, [chosen], limit), format, output, raw)


def check_listing(limit: int | None, format: str | None, output: FilePath | None) -> None:
    if limit is not None:
        whole_number("limit", limit, least=0)
    if format is not None and output is None:
        raise InputError("A format needs an output file.")


def finish_listing(rows: Rows, format: str | None, output: FilePath | None, raw: bool) -> Rows:
    if output is not None:
        rows.write(output, format, raw)
    return rows
