"""Prints what `mine` and `profile` found."""

import json
from dataclasses import asdict

from basketql.cli.tables import rule_table
from basketql.cli.terminal import aligned, harmless, tell
from basketql.results import Profile, SourceSummary, Summary
from basketql.wording import counted, percent, plain


def print_json(result: SourceSummary) -> None:
    print(json.dumps(asdict(result), ensure_ascii=False, indent=2), flush=True)


def print_summary(summary: Summary, as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        sizes = ", ".join(f"{count:,} of size {size}" for size, count in summary.itemsets_by_size.items())
        facts = {
            "Run": f"{summary.run_id} ({summary.name})",
            **_source_facts(summary),
            "Items": f"{summary.item_count:,}, of which {summary.frequent_item_count:,} "
            f"in {counted(summary.min_count, 'basket')} or more",
            "Itemsets": f"{summary.itemset_count:,}" + (f": {sizes}" if sizes else ""),
            "Rules": f"{summary.rule_count:,}",
        }
        _print_facts(facts)
        if summary.best_rules:
            best = [
                {**vars(rule), "antecedent": ", ".join(rule.antecedent), "consequent": ", ".join(rule.consequent)}
                for rule in summary.best_rules
            ]
            print(f"\nBest rules, by a lower bound on lift:\n{rule_table(best)}", end="", flush=True)
    for message in [*(f"Warning: {warning}" for warning in summary.warnings), *summary.hints]:
        tell(message)


def print_profile(profile: Profile) -> None:
    sizes = profile.basket_sizes
    _print_facts(
        {
            **_source_facts(profile),
            "Items": f"{profile.item_count:,}",
            "Sizes": f"mean {sizes.mean:.1f}, median {sizes.median:,}, 90% up to {sizes.p90:,}, "
            f'99% up to {sizes.p99:,}, largest {sizes.largest:,} (basket "{sizes.largest_basket}")',
            "No pair": f"{counted(sizes.baskets_below_two, 'basket')} with fewer than two items",
        }
    )
    top = [(item.item, percent(item.support), f"{item.support_count:,}") for item in profile.top_items]
    print("\n" + aligned([("top items", "support", "count"), *top], "<>>"))
    supports = [
        (
            plain(row.support),
            f"{row.min_count:,}",
            f"{row.frequent_items:,}",
            "not counted" if row.frequent_pairs is None else f"{row.frequent_pairs:,}",
        )
        for row in profile.supports
    ]
    print(
        aligned([("--min-support", "baskets", "frequent items", "frequent pairs"), *supports], "<>>>"),
        end="",
        flush=True,
    )
    for hint in profile.hints:
        tell(hint)


def _source_facts(read: SourceSummary) -> dict[str, str]:
    lines = read.lines
    others = {
        "repeated": lines.repeated,
        "without an item": lines.without_item,
        "without a basket id": lines.without_basket,
        "in large baskets": lines.in_large_baskets,
    }
    return {
        "Source": f"{read.source}, baskets by {read.basket}, items by {read.item}",
        "Lines": f"{lines.read:,} read, {lines.used:,} used"
        + "".join(f", {count:,} {reason}" for reason, count in others.items() if count)
        + (f"; {counted(read.respelled_items, 'spelling')} merged into a commoner one" if read.respelled_items else ""),
        "Baskets": f"{read.basket_count:,}"
        + (f", and {read.large_baskets:,} left out by --max-basket-size" if read.large_baskets else ""),
    }


def _print_facts(facts: dict[str, str]) -> None:
    print("".join(f"{name:10}{harmless(fact)}\n" for name, fact in facts.items()), end="", flush=True)
