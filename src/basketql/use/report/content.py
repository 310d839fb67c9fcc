"""The data that the page's script works on. Every sentence is made here, so that it is the one that `explain` gives."""

import json
import math
from collections import defaultdict
from typing import Any

from basketql.common.cells import Cells
from basketql.store.schema import DETAILS
from basketql.use.chance import Chances
from basketql.use.report.data import Changes, Records, ReportData
from basketql.use.sentences import change_cells, in_words

_DETAILS_SHOWN = [name for name in DETAILS if name not in ("improvement", "top_customer_baskets")]
_STANDARD_ERRORS = 2.5


class _Numbering(dict[str, int]):
    """Numbers each text on its first use."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def content(data: ReportData, rules: Records, changes: Changes | None) -> dict[str, Any]:
    items, sentences = _Numbering(), _Numbering()
    details = [name for name in _DETAILS_SHOWN if any(rule.get(name) is not None for rule in rules)]
    keys = {key for rule in rules for key in (*rule["antecedent_keys"], *rule["consequent_keys"])}
    chances = Chances(data.run, keys | {pair[f"item_{side}_key"] for pair in data.top_pairs for side in "ab"})
    by_segment: dict[str | None, Records] = defaultdict(list)
    in_segments: dict[str, list[Cells]] = defaultdict(list)
    for rule in rules:
        by_segment[rule["segment"]].append(rule)
        in_segments[rule["rule_key"]] += [_cells_of(rule)] * (rule["segment"] is not None)

    def packed(rule: dict[str, Any]) -> list[object]:
        sides = ([items[label] for label in rule[side]] for side in ("antecedent", "consequent"))
        cells, segments = _cells_of(rule), in_segments[rule["rule_key"]] if rule["segment"] is None else []
        chance = chances.of(
            rule["segment"], rule["antecedent_keys"], rule["consequent_keys"], cells, rule.get("expected_count")
        )
        reading = in_words(rule["antecedent"], rule["consequent"], cells, chance, rule, segments)
        said = [sentences[text] for text in reading]
        return [*sides, *cells[:3], int(_adds_something(rule)), said, *(rule[name] for name in details)]

    def segment(name: str | None, counts: dict[str, Any]) -> dict[str, Any]:
        places = {rule["rule_id"]: place for place, rule in enumerate(by_segment[name])}
        return {
            "name": name,
            "baskets": counts["basket_count"],
            "total": counts["rule_count"],
            "rules": list(map(packed, by_segment[name])),
            "findings": [[places[row["rule_id"]], row["sentence"]] for row in data.findings[name]],
        }

    named = sorted(
        data.shown_segments, key=lambda row: (len(row["segment"]) * row["segment"].isdecimal(), row["segment"])
    )
    return {
        "segments": [segment(None, data.facts), *(segment(row["segment"], row) for row in named)],
        "details": details,
        **_top_items(data, chances, items),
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


def _cells_of(rule: dict[str, Any]) -> Cells:
    both, left, right = rule["support_count"], rule["antecedent_count"], rule["consequent_count"]
    return Cells(both, left, right, left + right - both + rule["null_count"])


def _adds_something(rule: dict[str, Any]) -> bool:
    """Whether it is more confident than every simpler rule, by more than chance."""
    simpler = rule["confidence"] - rule["improvement"]
    error = math.sqrt(max(simpler * (1 - simpler), 0) / rule["antecedent_count"])
    return bool(rule["improvement"] > _STANDARD_ERRORS * error)


def _top_items(data: ReportData, chances: Chances, items: _Numbering) -> dict[str, Any]:
    def expected(pair: dict[str, Any]) -> float:
        """Where chance has a range, the point of it that is nearest to the count."""
        cells = Cells(pair["support_count"], pair["item_a_count"], pair["item_b_count"], data.run.basket_count)
        chance = chances.of(None, [pair["item_a_key"]], [pair["item_b_key"]], cells)
        return round(min(max(cells.both, chance.expected * chance.room_left), chance.expected), 2)

    pairs = data.top_pairs
    counts = {pair[f"item_{side}"]: pair[f"item_{side}_count"] for pair in pairs for side in "ab"}
    commonest = sorted(counts, key=lambda label: (-counts[label], label))
    return {
        "top": [[items[label], counts[label]] for label in commonest],
        "pairs": [
            [items[pair["item_a"]], items[pair["item_b"]], pair["support_count"], expected(pair)] for pair in pairs
        ],
    }
