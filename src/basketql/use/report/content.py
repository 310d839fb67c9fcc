"""All that the page's script works on. Every total comes from the store, whatever the page has room for."""

import json
from collections import defaultdict
from typing import Any

from basketql.common.cells import Cells
from basketql.common.wording import counted, percent, plain
from basketql.use import diff
from basketql.use.chance import Chances
from basketql.use.report import listings
from basketql.use.report.packing import pack
from basketql.use.report.rules import Rules
from basketql.use.report.scope import Numbering, Scope

MOST_RULES = 250_000
# With the chart library, the page stays under 10 MB.
MOST_BYTES = 7_700_000
_MOST_FINDINGS = 6
# The other listings shrink to this share of their limits before any rule is left out.
_LEAST_SHARE = 0.1


class Content:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        run = scope.run
        self.rules = Rules(scope)
        conditions = [*scope.of_rules, *[f"rank <= {_MOST_FINDINGS}"] * (not scope.items)]
        found = run.records("stored_finding_rows", *conditions) if run.allows_for_size else []
        self.findings: dict[str | None, list[dict[str, Any]]] = defaultdict(list)
        for finding in sorted(found, key=lambda row: row["rank"]):
            self.findings[finding["segment"]].append(finding)
        self.previous = diff.previous_run(run)
        self.is_of_one_job = bool(self.previous and diff.are_of_one_job(self.previous, run))
        listed = {
            "exclusions": listings.exclusions(scope),
            "contrasts": listings.contrasts(scope),
            "companions": listings.companions(scope),
            "changes": listings.changes(scope, self.previous) if self.previous and self.is_of_one_job else None,
        }
        self.listed = {name: each for name, each in listed.items() if each}

    def fitted(self) -> tuple[dict[str, Any], str]:
        """The facts, and those with the rules as the page has them."""
        most, share = MOST_RULES, 1.0
        while True:
            facts, columns = self._within(most, share)
            packed = pack(facts, columns)
            if len(packed) <= MOST_BYTES or most < 100:
                return facts, packed
            if share > _LEAST_SHARE and any(each.rows.rows > each.most * _LEAST_SHARE for each in self.listed.values()):
                share = _LEAST_SHARE
            else:
                factor = 0.9 * MOST_BYTES / len(packed)
                most, share = int(min(most, len(columns["count"])) * factor), share * factor

    def _within(self, most: int, share: float) -> tuple[dict[str, Any], dict[str, Any]]:
        scope, run, labels = self.scope, self.scope.run, Numbering()
        ids = [finding["rule_id"] for found in self.findings.values() for finding in found]
        confidence = scope.facts["min_confidence"]
        rules, places = self.rules.packed(most, ids, labels)

        def segment(place: int, row: dict[str, Any]) -> dict[str, Any]:
            total, holding = self.rules.totals.get(row["segment"], (0, None))
            found = (each for each in self.findings[row["segment"]] if each["rule_id"] in places)
            least = f"{counted(row['min_count'], 'basket')} ({percent(min(row['min_count'] / row['basket_count'], 1))})"
            return {
                "name": row["segment"],
                "baskets": row["basket_count"],
                "itemCount": counted(row["item_count"], "distinct item"),
                "thresholds": f"at least {least}" + f" and confidence {plain(confidence)}" * bool(confidence),
                "total": total,
                "held": rules.held.get(place, 0),
                "holding": holding,
                "findings": [[places[each["rule_id"]], each["sentence"]] for each in found][:_MOST_FINDINGS],
            }

        keys: dict[str, str] = dict(scope.engine.run(f"SELECT item, item_key FROM {self.rules.items}"))
        facts = {
            "segments": [segment(*each) for each in enumerate(scope.segments)],
            "details": rules.details,
            "missingRules": rules.missing,
            "pooling": rules.pooling,
            "listings": {name: each.packed(scope, share, labels) for name, each in self.listed.items()},
            "pooledBaskets": run.basket_count,
            "minCount": run.min_count,
            "sizes": json.loads(scope.facts["basket_sizes"] or "{}"),
            **self._top_items(labels),
            "command": {"run": run.run_id, "options": scope.options, "items": scope.items},
            "ownItems": [[labels[label] for label in run.find_items(name).values()] for name in scope.items],
            "previousRun": self.previous and self.previous.run_id,
        }
        facts["chance"] = self._sizes(
            {key: labels[label] for label, key in keys.items() if label in labels}, rules.details
        )
        facts["items"] = list(labels)
        if companions := self.listed.get("companions"):
            keys |= dict(scope.engine.run(f"SELECT DISTINCT item, item_key FROM {companions.rows}"))
        facts["keys"] = {number: keys[label] for label, number in labels.items() if keys.get(label, label) != label}
        return facts, rules.columns

    def _sizes(self, numbers: dict[str, int], details: list[str]) -> dict[str, Any]:
        """What assets/chance.js estimates expected counts from, where the run has not stored them."""
        run, places = self.scope.run, self.scope.places
        classes = json.loads(run.size_classes or "{}")
        counts: dict[int, dict[int, Any]] = defaultdict(dict)
        if classes.get("classes") and "adjusted_lift" not in details:
            for segment, key, by_size in run.rows("use/item_sizes", keys=list(numbers)):
                if segment in places:
                    counts[places[segment]][numbers.get(key, -1)] = json.loads(by_size)
        return {"freeVariance": classes.get("free_variance"), "classes": classes.get("classes"), "counts": counts}

    def _top_items(self, labels: Numbering) -> dict[str, Any]:
        run = self.scope.run
        pairs = run.records("stored_top_pairs")
        chances = Chances(run, {pair[f"item_{side}_key"] for pair in pairs for side in "ab"})

        def expected(pair: dict[str, Any]) -> float:
            """Where chance has a range, the point of it that is nearest to the count."""
            cells = Cells(pair["support_count"], pair["item_a_count"], pair["item_b_count"], run.basket_count)
            chance = chances.of(None, [pair["item_a_key"]], [pair["item_b_key"]], cells)
            return round(min(max(cells.both, chance.expected * chance.room_left), chance.expected), 2)

        counts = {pair[f"item_{side}"]: pair[f"item_{side}_count"] for pair in pairs for side in "ab"}
        commonest = sorted(counts, key=lambda label: (-counts[label], label))
        return {
            "top": [[labels[label], counts[label]] for label in commonest],
            "pairs": [[labels[x["item_a"]], labels[x["item_b"]], x["support_count"], expected(x)] for x in pairs],
        }
