"""`report`: a run as one HTML page."""

from dataclasses import dataclass

from basketql.api.summary import RunLike, takes_summaries
from basketql.common.files import FilePath, open_output
from basketql.db.databases import Location
from basketql.options.settings import DEFAULT_REPORT, DEFAULT_SCHEMA
from basketql.store.store import open_store, resolve_db
from basketql.store.stored_run import find_run, inputs_of
from basketql.use.report.data import ReportData
from basketql.use.report.page import chart_library, page


@dataclass(frozen=True)
class Report:
    """The counts are of pooled rules."""

    output: str
    run_id: int
    shown_rules: int
    rule_count: int


@takes_summaries
def report(
    *,
    run: RunLike = None,
    output: FilePath = DEFAULT_REPORT,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
) -> Report:
    """Write a page that works offline, from the store alone."""
    db, library = resolve_db(db), chart_library()
    with open_store(db, schema) as store:
        chosen = find_run(store, run)
        html, shown = page(ReportData(chosen), library)
        inputs = inputs_of(store)
    with open_output(output, inputs) as file:
        file.write(html.encode())
    return Report(str(output), chosen.run_id, shown, chosen.rule_count)
