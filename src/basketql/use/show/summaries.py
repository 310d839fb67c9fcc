"""What `mine`, `profile` and `load` found."""

from collections.abc import Iterator, Mapping

from basketql.common.display import GAP, Facts, Grid, Lines, Numbered, Part
from basketql.common.results import LEFT_OUT, NOTHING_STANDS_OUT, CompanionCounts, Published, RunSummary, SourceSummary
from basketql.common.wording import counted, percent, plain
lazy from basketql.use.load import Loaded
lazy from basketql.use.profile import Profile


def of_run(summary: RunSummary) -> list[Part]:
    sizes = ", ".join(f"{count:,} of size {size}" for size, count in summary.itemsets_by_size.items())
    key = f", key {summary.key}" if summary.key else ""
    facts = {
        "Run": f"{summary.run_id} ({summary.name}{key})",
        **_source_facts(summary),
        "Items": f"{summary.item_count:,}, of which {summary.frequent_item_count:,} "
        + ("are a rule's side" if summary.is_targeted else f"in {counted(summary.min_count, 'basket')} or more"),
        "Itemsets": f"{summary.itemset_count:,}" + (f": {sizes}" if sizes else ""),
        "Rules": f"{summary.rule_count:,}",
    }
    if summary.holding_count is not None:
        facts["Rules"] += f", of which {summary.holding_count:,} hold in the held-out baskets"
    if segments := summary.segments:
        found = f"{counted(segments.itemset_count, 'itemset')} and {counted(segments.rule_count, 'rule')}"
        facts["Segments"] = f"{segments.count:,}, with {found} of their own"
        listed = ", which `basketql contrasts` lists" * bool(segments.contrast_count)
        facts["Contrasts"] = f"{segments.contrast_count:,}{listed}"
    if summary.companion_counts:
        facts.update(_companion_facts(summary.companion_counts))
    if summary.exclusion_count is not None:
        facts["Repel"] = f"{counted(summary.exclusion_count, 'pair')}, which `basketql exclusions` lists"
    if summary.dropped_runs:
        facts["Dropped"] = f"run {', '.join(map(str, summary.dropped_runs))}"
    if summary.published:
        facts["Published"] = describe_published(summary.published)
    if summary.best_rules:
        shown = list(enumerate((rule.sentence for rule in summary.best_rules), start=1))
        more = f" (`basketql findings` lists all {summary.finding_count})" * (summary.finding_count > len(shown))
        return [Facts(facts), GAP, Lines([f"What stands out{more}:"]), Numbered(shown)]
    return [Facts(facts), *[GAP, Lines([NOTHING_STANDS_OUT])] * bool(summary.rule_count)]


def _companion_facts(counts: CompanionCounts) -> Iterator[tuple[str, str]]:
    filled = counts.item_count - counts.together_count
    only_filled = f", of which {filled:,} have only their category or best sellers" * bool(filled)
    yield "Companions", f"for {counted(counts.item_count, 'item')}{only_filled}. `basketql companions` lists them"
    if counts.coverage is not None:
        yield "Coverage", f"{percent(counts.coverage)} of {counted(counts.tested_lines or 0, 'held-out line')}"
    if counts.hit_rate is not None:
        best_sellers = percent(counts.best_seller_hit_rate or 0)
        yield "Hit rate", f"{percent(counts.hit_rate)} of the covered lines, against {best_sellers} for best sellers"


def describe_published(published: Published) -> str:
    dropped = f"; it drops its run {', '.join(map(str, published.dropped_runs))}" * bool(published.dropped_runs)
    already = "" if published.is_new else ", which was there already"
    return f"run {published.run_id} of {published.target}{already}{dropped}"


def of_loaded(loaded: Loaded) -> list[Part]:
    left_out = {"left out by --quantity": loaded.unsold_lines, "emptied by --exclude-item": loaded.excluded_lines}
    facts = Facts(
        {
            "Source": loaded.source,
            "Table": f"{loaded.table} ({', '.join(loaded.columns)})",
            **(
                {"Read": f"{counted(loaded.new_line_count or 0, 'line')} from {day} on"}
                if (day := loaded.replaced_from)
                else {}
            ),
            "Lines": f"{loaded.line_count:,}{_by_reason(left_out)}",
            "Baskets": f"{loaded.basket_count:,}",
            "Items": f"{loaded.item_count:,}",
        }
    )
    return [facts]


def _by_reason(counts: Mapping[str, int]) -> str:
    return "".join(f", {count:,} {reason}" for reason, count in counts.items() if count)


def of_profile(profile: Profile) -> list[Part]:
    sizes = profile.basket_sizes
    facts = Facts(
        {
            **_source_facts(profile),
            "Items": f"{profile.item_count:,}",
            "Sizes": f"mean {sizes.mean:.1f}, median {sizes.median:,}, 90% up to {sizes.p90:,}, "
            f'99% up to {sizes.p99:,}, largest {sizes.largest:,} (basket "{sizes.largest_basket}")',
            "No pair": f"{counted(sizes.baskets_below_two, 'basket')} with fewer than two items",
        }
    )
    top = [(item.item, percent(item.support), f"{item.support_count:,}") for item in profile.top_items]
    supports = [
        (
            plain(row.support),
            f"{row.min_count:,}",
            f"{row.frequent_items:,}",
            "not counted" if row.frequent_pairs is None else f"{row.frequent_pairs:,}",
        )
        for row in profile.supports
    ]
    return [
        facts,
        GAP,
        Grid([("top items", "support", "count"), *top], "<>>"),
        GAP,
        Grid([("--min-support", "baskets", "frequent items", "frequent pairs"), *supports], "<>>>"),
    ]


def _source_facts(read: SourceSummary) -> dict[str, str]:
    lines = read.lines
    others = {reason: getattr(lines, name) for name, reason in LEFT_OUT.items()}
    lacking = _by_reason(
        {"not in the catalog": read.uncatalogued_items, "without a category": read.uncategorized_items}
    )
    facts = {
        "Source": f"{read.source}, baskets by {read.basket}, items by {read.item}",
        "Lines": f"{lines.read:,} read, {lines.used:,} used"
        + _by_reason(others)
        + (f"; {counted(read.respelled_items, 'spelling')} merged into a commoner one" if read.respelled_items else ""),
        "Baskets": f"{read.basket_count:,}"
        + _by_reason(
            {
                "held out": read.holdout_basket_count,
                "left out as pure returns or voids": read.return_baskets,
                "left out by --max-basket-size": read.large_baskets,
                "left out as in the future": read.future_baskets,
                "left out without the outcome": read.records_without_outcome,
            }
        ),
    }
    if read.first_time and read.last_time:
        window = f" (window {read.since or 'open'} to {read.until or 'open'})" if read.since or read.until else ""
        facts["Dates"] = f"{read.first_time[:10]} to {read.last_time[:10]}{window}"
    if lacking:
        facts["Catalog"] = f"Items that stay as they are: {lacking[2:]}"
    return facts
