"""Reads what a report shows of a run."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from basketql.common.measures import CONFIDENCE, IMPROVEMENT, LIFT_LOWER_BOUND, Counts
from basketql.options.settings import DEFAULT_ALPHA
from basketql.store.stored_run import StoredRun
from basketql.use import diff as changes
from basketql.use import listings
from basketql.use.listings import Selection, first_rows

Records = list[dict[str, Any]]
_MOST_SEGMENTS = 500
_MOST_LISTED = 200
_MOST_FINDINGS = 6
# Beyond this many rules in two runs, only those on the page, and as many of the earlier run, are compared.
_MOST_COMPARED = 300_000
_COUNTS = Counts(baskets="antecedent_count + consequent_count - support_count + null_count")
_MEASURES = {
    "bound": LIFT_LOWER_BOUND.sql(_COUNTS),
    "improvement": IMPROVEMENT.sql(_COUNTS),
    "simpler_confidence": CONFIDENCE.sql(Counts("z.support_count", "x.support_count")),
}


@dataclass
class Changes:
    previous: StoredRun
    rows: Records
    is_complete: bool
    differing_settings: list[str]


class ReportData:
    def __init__(self, run: StoredRun) -> None:
        self.run = run
        [self.facts] = run.records("runs")
        self.segments = self._first("segments", ["basket_count DESC", "segment ASC"])
        self.shown_segments = self.segments[:_MOST_SEGMENTS]
        self.top_pairs = run.records("stored_top_pairs")
        self.exclusions: Records = []
        if run.settings.get("exclusions"):
            clearest = listings.exclusions(run, [], Selection(None, "adjusted_p_value", _MOST_LISTED))
            self.exclusions = run.store.records(clearest.rows)
        self.findings: dict[str | None, Records] = defaultdict(list)
        shown = {None, *(segment["segment"] for segment in self.shown_segments)}
        for finding in self._first("stored_finding_rows", ["rank ASC"]) if run.allows_for_size else ():
            if finding["segment"] in shown and finding["rank"] <= _MOST_FINDINGS:
                self.findings[finding["segment"]].append(finding)
        self.exclusion_count = self._count("exclusions")
        self.holding_count = self._count("rules", "holds") if self.facts["holdout_basket_count"] else None

    def _first(self, view: str, order: list[str]) -> Records:
        return self.run.store.records(first_rows(self.run.select(view), order))

    def _count(self, view: str, *conditions: str) -> int:
        return int(self.run.records(view, *conditions, columns="count(*) AS n")[0]["n"])

    def rules(self, most: int) -> Records:
        """At most so many pooled rules, about as many again of the segments, and those of the findings."""
        names = [segment["segment"] for segment in self.shown_segments if segment["rule_count"]]
        per_segment = max(most // len(names), 1) if names else 0
        # Where all rules fit, none may be lost to the overlap of the two orders.
        pooled = 2 * most if self.facts["rule_count"] <= most else most
        ids = self.run.rows("use/report/chosen", **_MEASURES, segments=names, most=pooled, per_segment=per_segment)
        ids += [(finding["rule_id"],) for found in self.findings.values() for finding in found]
        sql = self.run.sql("use/report/rules", **_MEASURES, ids=ids, has_all_subsets=not self.run.is_targeted)
        return self.run.store.records(sql)

    def changes(self, rules: Records) -> Changes | None:
        if not (previous := changes.previous_run(self.run)):
            return None
        is_large = previous.rule_count + self.run.rule_count > _MOST_COMPARED
        among = [rule["rule_id"] for rule in rules if rule["segment"] is None] if is_large else None
        listing = changes.changes(previous, self.run, DEFAULT_ALPHA, None, _MOST_LISTED, among)
        differing = list(changes.differing_settings(previous, self.run))
        return Changes(previous, self.run.store.records(listing.rows_with_lists), not among, differing)
