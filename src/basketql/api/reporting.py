"""`report`: a run as one HTML page."""

import os
from dataclasses import dataclass

from basketql.api.summary import RunLike, takes_summaries
from basketql.common.files import FilePath, open_output
from basketql.db.databases import Location
from basketql.db.duckdb_engine import open_engine
from basketql.options.settings import DEFAULT_DB, DEFAULT_REPORT, DEFAULT_SCHEMA
from basketql.options.values import Names, names_of
from basketql.store.save import schema_option
from basketql.store.store import open_store, resolve_db
from basketql.store.stored_run import find_run, inputs_of
from basketql.use.report.content import Content
from basketql.use.report.page import chart_library, page
from basketql.use.report.scope import Scope


@dataclass(frozen=True)
class Report:
    """The counts are of the pooled rules, or of those of `segment`. The `all_` ones include every segment's."""

    output: str
    run_id: int
    shown_rules: int
    rule_count: int
    all_shown_rules: int
    all_rules: int


@takes_summaries
def report(
    *,
    run: RunLike = None,
    segment: str | None = None,
    with_: Names = None,
    output: FilePath = DEFAULT_REPORT,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Report:
    """Write a page that works offline, from the store alone. `segment` and `with_` keep only some of the rules."""
    db, library = resolve_db(db), chart_library()
    is_named = isinstance(db, str | os.PathLike) and os.fspath(db) != DEFAULT_DB
    options = [*["--db", str(db)] * is_named, *schema_option(schema)]
    with open_engine() as engine, open_store(db, schema, engine.session) as store:
        scope = Scope(engine, find_run(store, run), segment, names_of(with_), options)
        html, segments = page(Content(scope), library)
        inputs = inputs_of(store)
    with open_output(output, inputs) as file:
        file.write(html.encode())
    shown, total = ([each[name] for each in segments] for name in ("held", "total"))
    return Report(str(output), scope.run.run_id, shown[0], total[0], sum(shown), sum(total))
