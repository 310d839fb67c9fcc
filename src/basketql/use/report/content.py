"""The data that the page's script works on. Every sentence is made here, so that it is the one that `explain` gives."""

import json
from collections import defaultdict
from typing import Any

from basketql.store.tables import DETAILS
from basketql.use.report.data import Changes, ReportData, Rows
from basketql.use.report.findings import adds_something, cells_of, findings, simpler_confidence
from basketql.use.sentences import NOT_CAUSE, Cells, change_cells, finding, pooling_verdict, verdicts

_DETAILS_SHOWN = [name for name in DETAILS if name not in ("improvement", "top_customer_baskets")]


class _Table(dict[str, int]):
    """Numbers each text on its first use."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def content(data: ReportData, rules: Rows, changes: Changes | None) -> dict[str, Any]:
    items, sentences = _Table(), _Table()
    details = [name for name in _DETAILS_SHOWN if any(rule[name] is not None for rule in rules)]
    by_segment: dict[str | None, Rows] = defaultdict(list)
    in_segments: dict[str, list[Cells]] = defaultdict(list)
    for rule in rules:
        by_segment[rule["segment"]].append(rule)
        in_segments[rule["rule_key"]] += [cells_of(rule)] * (rule["segment"] is not None)

    def reading(rule: dict[str, Any]) -> list[int]:
        cells = cells_of(rule)
        lead = finding(rule["antecedent"], rule["consequent"], cells, rule["lift"])
        known = rule | {"improvement": rule["confidence"] - simpler_confidence(rule)}
        pooling = pooling_verdict(cells, in_segments[rule["rule_key"]]) if rule["segment"] is None else None
        return [sentences[text] for text in (lead, *verdicts(cells, known), pooling, NOT_CAUSE) if text]

    def packed(rule: dict[str, Any]) -> list[object]:
        sides = ([items[label] for label in rule[side]] for side in ("antecedent", "consequent"))
        return [
            *sides,
            *cells_of(rule)[:3],
            int(adds_something(rule)),
            reading(rule),
            *(rule[name] for name in details),
        ]

    def segment(name: str | None, counts: dict[str, Any]) -> dict[str, Any]:
        places = {rule["rule_id"]: place for place, rule in enumerate(by_segment[name])}
        return {
            "name": name,
            "baskets": counts["basket_count"],
            "total": counts["rule_count"],
            "rules": list(map(packed, by_segment[name])),
            "findings": [places[rule["rule_id"]] for rule in findings(by_segment[name])],
        }

    named = sorted(
        data.shown_segments, key=lambda row: (len(row["segment"]) * row["segment"].isdecimal(), row["segment"])
    )
    return {
        "segments": [segment(None, data.facts), *(segment(row["segment"], row) for row in named)],
        "details": details,
        **_top_items(data.top_pairs, items),
        "sizes": json.loads(data.facts["basket_sizes"] or "{}"),
        "minCount": data.run.min_count,
        "exclusions": [
            [items[row["item_a"]], items[row["item_b"]], row["support_count"], row["expected_count"]]
            for row in data.exclusions
        ],
        "changes": [
            {
                "items": [items[label] for label in row["antecedent"] + row["consequent"]],
                "cells": [*change_cells(row | {side: ", ".join(row[side]) for side in ("antecedent", "consequent")})],
            }
            for row in (changes.rows if changes else ())
        ],
        "items": list(items),
        "sentences": list(sentences),
    }


def _top_items(pairs: Rows, items: _Table) -> dict[str, Any]:
    counts = {pair[f"item_{side}"]: pair[f"item_{side}_count"] for pair in pairs for side in "ab"}
    commonest = sorted(counts, key=lambda label: (-counts[label], label))
    return {
        "top": [[items[label], counts[label]] for label in commonest],
        "pairs": [[items[pair["item_a"]], items[pair["item_b"]], pair["support_count"]] for pair in pairs],
    }
