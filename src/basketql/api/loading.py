"""`load`: keeps a source as a table of lines."""

from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.common.progress import Progress
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.encode.workspace import SourceLike
from basketql.options.declaration import DATES
from basketql.options.settings import DEFAULT_LOOKBACK, DEFAULT_SCHEMA
from basketql.options.values import Day, Names, days_of
from basketql.use.load import Loaded, load_lines
lazy from basketql.use.incremental.night import load_night


def _load(
    call: Call, source: SourceLike, into: str, replace: bool, incremental: bool, lookback: str | int | None
) -> Loaded:
    if lookback is not None and not incremental:
        raise InputError("--lookback needs --incremental.")
    if incremental and call.options.time is None:
        raise InputError(f"--incremental needs {DATES.wording}.")
    days = days_of("lookback", DEFAULT_LOOKBACK if lookback is None else lookback, least=0)
    with call.open_workspace(source) as work:
        if incremental:
            return load_night(work, call.schema, into, replace, days)
        return load_lines(work, call.schema, into, replace)


@implemented_by(_load)
def load(  # type: ignore[empty-body]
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
    into: str,
    replace: bool = False,
    incremental: bool = False,
    lookback: str | int | None = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Loaded:
    """Write the lines of `source` to the table `into` of `db`, as `basket_id`, `item` and the other columns."""
