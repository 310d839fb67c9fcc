"""Listings as tables for people."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

from basketql.cli.terminal import aligned, harmless
from basketql.common.wording import percent, plain, significant_digits
from basketql.use.sentences import change_cells

Records = Sequence[Mapping[str, Any]]
_ALWAYS_SHOWN = ("segment", "antecedent", "consequent", "support", "confidence", "lift", "support_count")
_WIDTH = 110
_DETAILS_SHOWN = ("adjusted_lift", "p_value", "customer_count", "holds", "folds_found", "revenue")


def as_number(value: object) -> str:
    if value is None or isinstance(value, bool | str):
        return {None: "-", True: "yes", False: "no"}.get(value, str(value))  # type: ignore[arg-type]
    if isinstance(value, int):
        return f"{value:,}"
    assert isinstance(value, float)
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 else significant_digits(value, 3)


def _with_segments(rows: Records, table: list[tuple[str, ...]], sides: str) -> str:
    if "segment" not in rows[0]:
        return aligned(table, sides)
    names = ["segment", *(row["segment"] for row in rows)]
    return aligned([(name, *cells) for name, cells in zip(names, table, strict=True)], "<" + sides)


def rule_table(rules: Records, sort: str = "") -> str:
    """Beside the usual columns, it has the one that sorts it, and the chief one of each option of the run."""
    details = [name for name in _DETAILS_SHOWN if any(rule.get(name) is not None for rule in rules)]
    sort = sort.strip().lower()
    more = [sort] * (sort in rules[0] and sort not in (*_ALWAYS_SHOWN, *details)) + details
    rows = [
        (
            f"{rule['antecedent']} ⇒ {rule['consequent']} [{percent(rule['support'])}, {percent(rule['confidence'])}]",
            f"{rule['lift']:,.2f}",
            f"{rule['support_count']:,}",
            *(as_number(rule[name]) for name in more),
        )
        for rule in rules
    ]
    return _with_segments(
        rules, [("rule [support, confidence]", "lift", "count", *more), *rows], "<>>" + ">" * len(more)
    )


def itemset_table(itemsets: Records) -> str:
    rows = [(row["items"], str(row["size"]), percent(row["support"]), f"{row['support_count']:,}") for row in itemsets]
    return _with_segments(itemsets, [("items", "size", "support", "count"), *rows], "<>>>")


def _columns(rows: Records, titles: Mapping[str, str]) -> str:
    sides = "".join("<" if any(isinstance(row[name], str) for row in rows) else ">" for name in titles)
    return aligned([list(titles.values()), *([as_number(row[name]) for name in titles] for row in rows)], sides)


def finding_list(findings: Records) -> str:
    lines = []
    for finding in findings:
        segment = f"[{finding['segment']}] " if "segment" in finding else ""
        text, number = harmless(segment + finding["sentence"]), f"{finding['rank']:2}. "
        lines += wrap(text, _WIDTH, initial_indent=number, subsequent_indent=" " * 4, break_on_hyphens=False)
    return "".join(f"{line}\n" for line in lines)


def exclusion_table(pairs: Records) -> str:
    titles = {"item_a": "item", "item_b": "item", "support_count": "together", "expected_count": "expected"}
    # A run of release 0.1.0 has only the plain measures.
    measures = (
        ("adjusted_lift", "adjusted_p_value") if pairs[0].get("adjusted_p_value") is not None else ("lift", "p_value")
    )
    categories = ["shared_category"] * any(pair.get("shared_category") for pair in pairs)
    return _columns(pairs, titles | {name: name for name in (*measures, *categories)})


def segment_table(segments: Records) -> str:
    counts = {"basket_count": "baskets", "min_count": "min count", "itemset_count": "itemsets", "rule_count": "rules"}
    return _columns(segments, {"segment": "segment", **counts})


def recommendation_table(rows: Records) -> str:
    titles = {"basket_id": "basket", "rank": "rank", "item": "item", "antecedent": "because of"}
    return _columns(
        rows,
        {name: title for name, title in titles.items() if name in rows[0]}
        | {"confidence": "confidence", "lift": "lift"},
    )


def change_table(changes: Records) -> str:
    rows = list(map(change_cells, changes))
    return aligned([("change", "verdict", "rule", "before [support, confidence]", "after"), *rows], "<<<>>")


def run_table(runs: Records) -> str:
    rows = [
        (
            str(run["run_id"]),
            run["name"] + (f" ({run['key']})" if run["key"] else ""),
            f"{run['finished_at']:%Y-%m-%d %H:%M}",
            f"{run['basket_count']:,}",
            f"{run['min_count']:,}",
            plain(run["min_confidence"]),
            f"{run['itemset_count']:,}",
            f"{run['rule_count']:,}",
            run["source"],
        )
        for run in runs
    ]
    header = ("run", "name", "finished (UTC)", "baskets", "min count", "min confidence", "itemsets", "rules", "source")
    return aligned([header, *rows], "><<>>>>><")
