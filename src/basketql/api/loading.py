"""`load`: keeps a source as a table of lines."""

from typing import Unpack

from basketql.api.reading import SourceLike, check_not_empty, open_job, options_to_read
from basketql.engines.databases import Location
from basketql.engines.session import ShowSql
from basketql.progress import Progress
from basketql.results import Loaded
from basketql.settings import DEFAULT_SCHEMA, MINING_ONLY, FilePath, Resources
from basketql.signatures import keywords_of
from basketql.sources.keep import keep_lines
from basketql.sources.options import SourceArguments, SourceOptions
from basketql.store.user_tables import UserTable


@keywords_of(SourceOptions, but=MINING_ONLY)
def load(
    source: SourceLike = None,
    *,
    into: str,
    replace: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
    **reading: Unpack[SourceArguments],
) -> Loaded:
    """Write the lines of `source` to the table `into` of `db`, as `basket_id`, `item` and the other columns."""
    resources = Resources(memory_limit, threads, temp_dir)
    with open_job(source, options_to_read(reading), db, resources, show_sql, progress) as job:
        engine = job.engine
        target = UserTable(engine, job.db, schema, into, replace)
        target.check()
        with job.lines(carries_all=True) as lines:
            table = keep_lines(lines)
        basket_count, item_count = engine.row("sources/kept_counts", lines=table)
        check_not_empty(lines, table.rows, basket_count, item_count)
        job.report_baskets(basket_count, table.rows)
        columns = list(engine.session.columns(str(table)))
        target.write(table, job.progress)
    return Loaded(
        source=lines.source.description,
        table=into,
        columns=columns,
        line_count=table.rows,
        basket_count=basket_count,
        item_count=item_count,
        unsold_lines=sum(lines.unsold[:3]),
        excluded_lines=lines.excluded,
        warnings=lines.warnings,
    )
