"""Listings as tables for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from basketql.cli.terminal import aligned
from basketql.wording import percent, plain

Rows = Sequence[Mapping[str, Any]]


def rule_table(rules: Rows) -> str:
    rows = [
        (
            f"{rule['antecedent']} ⇒ {rule['consequent']} [{percent(rule['support'])}, {percent(rule['confidence'])}]",
            f"{rule['lift']:,.2f}",
            f"{rule['support_count']:,}",
        )
        for rule in rules
    ]
    return aligned([("rule [support, confidence]", "lift", "count"), *rows], "<>>")


def itemset_table(itemsets: Rows) -> str:
    rows = [(row["items"], str(row["size"]), percent(row["support"]), f"{row['support_count']:,}") for row in itemsets]
    return aligned([("items", "size", "support", "count"), *rows], "<>>>")


def run_table(runs: Rows) -> str:
    rows = [
        (
            str(run["run_id"]),
            run["name"],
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
