"""The data that the page's script works on. Every sentence is made here, so that it is the one that `explain` gives."""

import json
from collections import defaultdict
from typing import Any

from basketql.store.schema import DETAILS
from basketql.use.report.data import Changes, Records, ReportData
from basketql.use.report.findings import adds_something, cells_of, findings
from basketql.use.sentences import Cells, change_cells, in_words

_DETAILS_SHOWN = [name for name in DETAILS if name not in ("improvement", "top_customer_baskets")]


class _Numbering(dict[str, int]):
    """Numbers each text on its first use."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def content(data: ReportData, rules: Records, changes: Changes | None) -> dict[str, Any]:
    items, sentences = _Numbering(), _Numbering()
    details = [name for name in _DETAILS_SHOWN if any(rule[name] is not None for rule in rules)]
    by_segment: dict[str | None, Records] = defaultdict(list)
    in_segments: dict[str, list[Cells]] = defaultdict(list)
    for rule in rules:
        by_segment[rule["segment"]].append(rule)
        in_segments[rule["rule_key"]] += [cells_of(rule)] * (rule["segment"] is not None)

    def packed(rule: dict[str, Any]) -> list[object]:
        sides = ([items[label] for label in rule[side]] for side in ("antecedent", "consequent"))
        cells, segments = cells_of(rule), in_segments[rule["rule_key"]] if rule["segment"] is None else []
        said = [sentences[text] for text in in_words(rule["antecedent"], rule["consequent"], cells, rule, segments)]
        return [*sides, *cells[:3], int(adds_something(rule)), said, *(rule[name] for name in details)]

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


def _top_items(pairs: Records, items: _Numbering) -> dict[str, Any]:
    counts = {pair[f"item_{side}"]: pair[f"item_{side}_count"] for pair in pairs for side in "ab"}
    commonest = sorted(counts, key=lambda label: (-counts[label], label))
    return {
        "top": [[items[label], counts[label]] for label in commonest],
        "pairs": [[items[pair["item_a"]], items[pair["item_b"]], pair["support_count"]] for pair in pairs],
    }
