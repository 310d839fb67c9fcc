"""The rules that a page holds, as columns of ids and counts."""

from itertools import pairwise
from typing import Any, NamedTuple

from basketql.common.cells import Cells
from basketql.common.measures import CONFIDENCE, IMPROVEMENT, Counts
from basketql.db.engine import Table
from basketql.store.schema import DETAILS, RULE_ID_FACTOR
from basketql.use.report.scope import Numbering, Scope
from basketql.use.sentences import pooling_verdict

_WHOLE = ("customer_count", "top_customer_baskets", "holdout_count", "holds", "folds_found", "folds_held")
_DECIMAL = ("p_value", "holdout_confidence", "holdout_lift", "revenue", "opportunity", "adjusted_lift")
# The columns by which the page sorts.
_RANKINGS = (
    *("support_count", "confidence", "lift", "p_value", "adjusted_lift", "customer_count", "holdout_lift"),
    *("holds", "folds_found", "folds_held", "revenue", "opportunity"),
)
_BASKETS = "antecedent_count + consequent_count - support_count + null_count"
# A rule is a variant unless its confidence beats every simpler rule's by so many standard errors.
_STANDARD_ERRORS = 2.5
# A segment keeps so many of its best rules for each one that an item keeps.
_SEGMENT_WEIGHT = 20


class PackedRules(NamedTuple):
    """`held` counts them by the place of their segment. `missing` has a place, an item or -1, and a number."""

    columns: dict[str, Any]
    details: list[str]
    held: dict[int, int]
    missing: list[list[int]]
    pooling: dict[int, str]


class Rules:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.engine = engine = scope.engine
        run = scope.run
        known = run.store.session.columns(f"{run.store.schema}.stored_rule_rows")
        asked = [name for name, options in DETAILS.items() if name in known and any(map(run.settings.get, options))]
        self.details = [name for name in asked if name in (*_WHOLE, *_DECIMAL)]
        names = ["segment", "rule_id", "support_count", "antecedent_count", "consequent_count", "confidence", "lift"]
        names += [*self.details, "improvement", f"{_BASKETS} AS basket_count"]
        rows = scope.stored("stored_rule_rows", *scope.of_rules, columns=", ".join(names))
        self.all = engine.create("rules", "use/report/sides", rules=rows, factor=RULE_ID_FACTOR)
        self.itemsets = scope.stored(
            "stored_itemsets", columns="itemset_id, segment_id, fingerprint, support_count, items"
        )
        self.items = engine.copy("items", scope.stored("stored_items"))
        self.members = scope.stored("stored_itemset_items")
        self.totals = {
            row[0]: row[1:] for row in engine.rows("use/report/totals", rules=self.all, details=self.details)
        }

    def _best(self, most: int, findings: list[int]) -> Table:
        """The best of each segment and of each item in it, by every ranking."""
        rankings = [name for name in _RANKINGS if name in self.details or name not in DETAILS]
        of_item = most // max(self.items.rows, 1) + 1
        of_segment = max(most // (len(self.totals) * len(rankings)), _SEGMENT_WEIGHT)
        values = {"of_item": of_item, "of_segment": of_segment, "weight": _SEGMENT_WEIGHT, "findings": findings}
        return self.engine.create(
            "best",
            "use/report/best_rules",
            rules=self.all,
            members=self.members,
            rankings=rankings,
            most=most,
            **values,
        )

    def packed(self, most: int, findings: list[int], labels: Numbering) -> tuple[PackedRules, dict[int, int]]:
        """At most so many, and the place among them of each rule of the findings."""
        engine, scope = self.engine, self.scope
        with engine.dropping_tables():
            held = self.all if self.all.rows <= most else self._best(most, findings)
            tables = {"rules": held, "itemsets": self.itemsets, "members": self.members, "items": self.items}
            segment_ids = [row["segment_id"] for row in scope.segments]
            tables["sides"] = engine.create("sides", "use/report/itemsets", **tables, segment_ids=segment_ids)
            numbered = engine.create(
                "numbered",
                "use/report/rules",
                **tables,
                has_all_subsets=not scope.run.is_targeted,
                improvement=IMPROVEMENT.sql(Counts()),
                simpler_confidence=CONFIDENCE.sql(Counts("z.support_count", "x.support_count")),
                standard_errors=_STANDARD_ERRORS,
            )
            details = [name for name in self.details if engine.count(numbered, f"{name} IS NOT NULL", most=1)]
            kinds = {"wholes": [x for x in details if x in _WHOLE], "decimals": [x for x in details if x in _DECIMAL]}
            [columns] = engine.session.records(engine.render("use/report/columns", rules=numbered, **kinds))
            columns = {name: values or [] for name, values in columns.items()}
            columns["left"] = [b - a for a, b in pairwise([0, *columns["left"]])]
            sides = engine.run(f"SELECT support_count, labels FROM {tables['sides']} ORDER BY place")
            columns["side_count"] = [count for count, _ in sides]
            columns["side_size"] = [len(names) for _, names in sides]
            columns["side_items"] = [labels[name] for _, names in sides for name in names]
            counts = engine.run(f"SELECT segment, count(*) FROM {held} GROUP BY ALL")
            missing = engine.rows("use/report/missing_rules", every=self.all, **tables) if held != self.all else []
            wanted = f"rule_id IN (SELECT unnest('{findings}'::BIGINT[]))"
            packed = PackedRules(
                columns,
                details,
                {scope.places[segment]: count for segment, count in counts},
                [[scope.places[segment], -1 if name is None else labels[name], n] for segment, name, n in missing],
                self._pooling(numbered),
            )
            return packed, dict(engine.run(f"SELECT rule_id, place FROM {numbered} WHERE {wanted}"))

    def _pooling(self, rules: Table) -> dict[int, str]:
        """The pooled rules that only the differences between segments create, with the sentence that says so."""
        if len(self.scope.segments) < 2:
            return {}
        segments = self.scope.stored("stored_segments")
        rows = self.engine.rows("use/report/strata", rules=rules, itemsets=self.itemsets, segments=segments)
        verdicts = {
            place: pooling_verdict(Cells(*pooled), list(map(Cells._make, strata))) for place, pooled, strata in rows
        }
        return {place: verdict for place, verdict in verdicts.items() if verdict}
