"""Listings as tables for people."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from basketql.common.display import Grid, Numbered, Part
from basketql.common.wording import percent, plain, significant_digits
from basketql.use.sentences import change_cells

Records = Sequence[Mapping[str, Any]]
_ALWAYS_SHOWN = ("segment", "antecedent", "consequent", "support", "confidence", "lift", "support_count")
_DETAILS_SHOWN = ("adjusted_lift", "p_value", "customer_count", "holds", "folds_found", "revenue")


class Look(NamedTuple):
    """What a row of a listing is called, and what makes a table of some."""

    noun: str
    table: Callable[[Records], Part]


def as_number(value: object) -> str:
    if value is None or isinstance(value, bool | str):
        return {None: "-", True: "yes", False: "no"}.get(value, str(value))  # type: ignore[arg-type]
    if isinstance(value, int):
        return f"{value:,}"
    assert isinstance(value, float)
    return f"{value:.1e}" if 0 < abs(value) < 1e-4 else significant_digits(value, 3)


def _with_segments(rows: Records, table: list[tuple[str, ...]], sides: str) -> Part:
    if "segment" not in rows[0]:
        return Grid(table, sides)
    names = ["segment", *(row["segment"] for row in rows)]
    return Grid([(name, *cells) for name, cells in zip(names, table, strict=True)], "<" + sides)


def rule_table(rules: Records, sort: str = "") -> Part:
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


def itemset_table(itemsets: Records) -> Part:
    rows = [(row["items"], str(row["size"]), percent(row["support"]), f"{row['support_count']:,}") for row in itemsets]
    return _with_segments(itemsets, [("items", "size", "support", "count"), *rows], "<>>>")


def _columns(rows: Records, titles: Mapping[str, str]) -> Part:
    sides = "".join("<" if any(isinstance(row[name], str) for row in rows) else ">" for name in titles)
    return Grid([list(titles.values()), *([as_number(row[name]) for name in titles] for row in rows)], sides)


def finding_list(findings: Records) -> Part:
    return Numbered(
        [(row["rank"], (f"[{row['segment']}] " if "segment" in row else "") + row["sentence"]) for row in findings]
    )


def exclusion_table(pairs: Records) -> Part:
    titles = {"item_a": "item", "item_b": "item", "support_count": "together", "expected_count": "expected"}
    # A run of release 0.1.0 has only the plain measures.
    measures = (
        ("adjusted_lift", "adjusted_p_value") if pairs[0].get("adjusted_p_value") is not None else ("lift", "p_value")
    )
    categories = ["shared_category"] * any(pair.get("shared_category") for pair in pairs)
    return _columns(pairs, titles | {name: name for name in (*measures, *categories)})


def segment_table(segments: Records) -> Part:
    counts = {"basket_count": "baskets", "min_count": "min count", "itemset_count": "itemsets", "rule_count": "rules"}
    if segments[0].get("contrast_count") is not None:
        counts["contrast_count"] = "contrasts"
    return _columns(segments, {"segment": "segment", **counts})


def companion_table(rows: Records) -> Part:
    titles = {name: name for name in ("item", "rank", "companion", "support_count", "confidence", "lift", "basis")}
    return _columns(rows, titles | {"support_count": "together"})


def contrast_table(contrasts: Records) -> Part:
    rows = [
        (
            row["segment"],
            row["items"] if row["kind"] == "item" else f"{row['antecedent']} ⇒ {row['consequent']}",
            row["direction"],
            percent(row["rate"]),
            percent(row["rest_rate"]),
            "-" if row["ratio"] is None else significant_digits(row["ratio"]),
            f"{row['support_count']:,}",
        )
        for row in contrasts
    ]
    return Grid([("segment", "item or rule", "goes", "rate", "elsewhere", "ratio", "count"), *rows], "<<<>>>>")


def recommendation_table(rows: Records) -> Part:
    titles = {"basket_id": "basket", "rank": "rank", "item": "item", "antecedent": "because of"}
    titles = {name: title for name, title in titles.items() if name in rows[0]}
    basis = ["basis"] * any(row["basis"] != "rule" for row in rows)
    return _columns(rows, titles | {name: name for name in ("confidence", "lift", *basis)})


def change_table(changes: Records) -> Part:
    rows = list(map(change_cells, changes))
    return Grid([("change", "verdict", "rule", "before [support, confidence]", "after"), *rows], "<<<>>")


def run_table(runs: Records) -> Part:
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
    return Grid([header, *rows], "><<>>>>><")
