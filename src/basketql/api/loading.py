"""`load`: keeps a source as a table of lines."""

from dataclasses import dataclass
from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.common.files import FilePath
from basketql.common.progress import Progress
from basketql.db.background import Background
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.encode.job import SourceLike, check_not_empty, warn
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.options.values import Day, Names
from basketql.read.clean.ids import check_ids, check_items_are_single
from basketql.read.keep import keep_lines
from basketql.read.pipeline import Needs
from basketql.read.readers.relation import Relation
from basketql.store.user_tables import UserTable


@dataclass(frozen=True)
class Loaded:
    """A source that is now a table of lines."""

    source: str
    table: str
    columns: list[str]
    line_count: int
    basket_count: int
    item_count: int
    # Lines that --quantity left out, and those whose item --exclude-item emptied.
    unsold_lines: int
    excluded_lines: int
    warnings: list[str]


def _load(call: Call, source: SourceLike, into: str, replace: bool) -> Loaded:
    with call.open_job(source) as job:
        engine = job.engine
        target = UserTable(engine, job.db, call.schema, into, replace)
        target.check()
        with job.lines(Needs(all_columns=True)) as lines:
            table = keep_lines(lines)
            # A DuckDB source may be the file that is to be written, and is let go first.
            if isinstance(lines.source, Relation):
                table = str(engine.create("kept", "db/select", select=f"FROM {table}"))
        line_count, has_basket, has_item, lacks_basket, may_be_single = engine.row("read/kept_lines", lines=table)
        check_not_empty(lines, line_count, has_basket, has_item)
        lines.relation = table
        if lacks_basket:
            check_ids(lines)
        columns = list(engine.session.columns(table))
        with Background(engine.local) as background:
            counts = background.start(lambda beside: beside.row("read/kept_counts", lines=table))
            if may_be_single and counts.result()[0] == line_count:
                check_items_are_single(lines, table)
            target.write(table, job.progress)
        basket_count, item_count = counts.result()
        job.report_baskets(basket_count, line_count)
    return Loaded(
        source=lines.source.description,
        table=into,
        columns=columns,
        line_count=line_count,
        basket_count=basket_count,
        item_count=item_count,
        unsold_lines=sum(lines.unsold[:3]),
        excluded_lines=lines.excluded,
        warnings=warn(lines.warnings),
    )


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
    bins: int | None = None,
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
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Loaded:
    """Write the lines of `source` to the table `into` of `db`, as `basket_id`, `item` and the other columns."""
