"""Reads what a report shows of a run."""

from dataclasses import dataclass
from typing import Any

from basketql.common.measures import LIFT_LOWER_BOUND, Counts
from basketql.db.quoting import literal
from basketql.db.templates import render
from basketql.options.settings import DEFAULT_ALPHA
from basketql.store.finder import Finder, Run
from basketql.store.views import RULE_ID_FACTOR
from basketql.use import diff as changes

Rows = list[dict[str, Any]]
_MOST_SEGMENTS = 500
_MOST_LISTED = 200
# Beyond this many rules in two runs, only those on the page, and as many of the earlier run, are compared.
_MOST_COMPARED = 300_000
_BOUND = LIFT_LOWER_BOUND.sql(Counts(baskets="antecedent_count + consequent_count - support_count + null_count"))


@dataclass
class Changes:
    previous: Run
    rows: Rows
    is_complete: bool
    differing_settings: list[str]


class ReportData:
    def __init__(self, finder: Finder, run: Run) -> None:
        self.finder = finder
        self.run = run
        self.facts = self._of_run("runs")[0]
        self.segments = self._of_run("segments", "ORDER BY basket_count DESC, segment ASC")
        self.top_pairs = self._of_run("stored_top_pairs")
        self.exclusions = self._of_run(
            "exclusions", f"ORDER BY p_value ASC, lift ASC, item_a ASC, item_b ASC LIMIT {_MOST_LISTED}"
        )
        self.exclusion_count = self._count("exclusions")
        self.holding_count = self._count("rules", "holds") if self.facts["holdout_basket_count"] else None
        self.shown_segments = self.segments[:_MOST_SEGMENTS]

    def _rows(self, sql: str) -> Rows:
        return self.finder.store.session.fetch(sql, lambda connection: connection.sql(sql).to_dicts())

    def _of_run(self, relation: str, more: str = "", columns: str = "*") -> Rows:
        return self._rows(
            f"SELECT {columns} FROM {self.finder.store.schema}.{relation} WHERE run_id = {self.run.run_id} {more}"
        )

    def _count(self, relation: str, condition: str = "true") -> int:
        return int(self._of_run(relation, f"AND {condition}", "count(*) AS n")[0]["n"])

    def _values(self, run: Run) -> dict[str, object]:
        return {"schema": self.finder.store.schema, "run_id": run.run_id, "bound": _BOUND, "factor": RULE_ID_FACTOR}

    def rules(self, most: int) -> Rows:
        """At most so many pooled rules, and about as many again of the segments."""
        names = [segment["segment"] for segment in self.shown_segments if segment["rule_count"]]
        per_segment = max(most // len(names), 1) if names else 0
        # Where all rules fit, none may be lost to the overlap of the two orders.
        pooled = 2 * most if self.facts["rule_count"] <= most else most
        values = self._values(self.run) | {"segments": f"({', '.join(map(literal, names))})"}
        ids = [
            row["rule_id"]
            for row in self._rows(render("use/report/chosen", **values, most=pooled, per_segment=per_segment))
        ]
        return self._rows(render("use/report/rules", **values, ids=ids, has_all_subsets=not self.run.is_targeted))

    def changes(self, rules: Rows) -> Changes | None:
        if not (previous := changes.previous_run(self.finder, self.run)):
            return None
        is_large = previous.rule_count + self.run.rule_count > _MOST_COMPARED
        among = [rule["rule_id"] for rule in rules if rule["segment"] is None] if is_large else None
        listing = changes.changes(self.finder, previous, self.run, DEFAULT_ALPHA, None, _MOST_LISTED, among)
        differing = list(changes.differing_settings(previous, self.run))
        return Changes(previous, self._rows(listing.rows_with_lists), not among, differing)
