"""The stored tables as of the newest migration. They hold ids and counts; the views add labels and measures."""

from typing import Any

import sqlalchemy as sa

metadata = sa.MetaData()


def _run_id() -> sa.Column[int]:
    return sa.Column("run_id", sa.Integer, nullable=False, comment="The run. A store never reuses a number.")


def _column(name: str, kind: type[sa.types.TypeEngine[Any]], comment: str) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, comment=comment)


def _optional(
    name: str, kind: type[sa.types.TypeEngine[Any]], comment: str, default: str | None = None
) -> sa.Column[Any]:
    return sa.Column(name, kind, comment=comment, server_default=None if default is None else sa.text(default))


def _rule() -> list[sa.Column[Any]]:
    return [
        _run_id(),
        _column("antecedent_id", sa.Integer, "The itemset_id of the antecedent."),
        _column("consequent_id", sa.Integer, "The itemset_id of the consequent."),
        _column("support_count", sa.BigInteger, "Baskets that hold both sides."),
    ]


def _pair() -> list[sa.Column[Any]]:
    return [
        _run_id(),
        *(
            column
            for side, place in (("a", "first"), ("b", "second"))
            for column in (
                _column(f"item_{side}_key", sa.Text, f"The key of item_{side}."),
                _column(f"item_{side}", sa.Text, f"The label that is {place} in code point order."),
                _column(f"item_{side}_count", sa.BigInteger, f"Baskets that hold item_{side}."),
            )
        ),
        _column("support_count", sa.BigInteger, "Baskets that hold both items."),
    ]


stored_runs = sa.Table(
    "stored_runs",
    metadata,
    _run_id(),
    _column("run_uuid", sa.Text, "Identifies the run across stores."),
    _column("name", sa.Text, "The job's name. The latest_ views show the newest run of each name."),
    _column("finished_at", sa.DateTime, "When the run was saved, in UTC."),
    _column("source", sa.Text, "Where the lines came from."),
    _column("basket_count", sa.BigInteger, "The number of baskets, N."),
    _column("item_count", sa.BigInteger, "Distinct items in the baskets, frequent or not."),
    _column("min_count", sa.BigInteger, "The fewest baskets that a stored itemset is in."),
    _column("min_confidence", sa.Double, "The lowest confidence that a stored rule may have."),
    _column("itemset_count", sa.BigInteger, "The number of frequent itemsets in the pooled baskets."),
    _column("rule_count", sa.BigInteger, "The number of rules in the pooled baskets."),
    _column("settings", sa.Text, "The run's options, as JSON."),
    _column("line_counts", sa.Text, "How many lines were read, used, repeated and left out, as JSON."),
    _optional("key", sa.Text, "The run's --key. A later run of the same name and key replaces it."),
    _optional("since", sa.Date, "The first day of the time window, as it was resolved."),
    _optional("until", sa.Date, "The last day of the time window, as it was resolved."),
    _optional("first_time", sa.DateTime, "With --time, the time of the earliest basket that was mined."),
    _optional("last_time", sa.DateTime, "With --time, the time of the latest basket that was mined."),
    _optional("holdout_basket_count", sa.BigInteger, "Baskets that were held out. They are not in basket_count."),
    _optional("basket_sizes", sa.Text, "For each number of distinct items, the baskets that have it, as JSON."),
    _optional("is_targeted", sa.Boolean, "Whether the run stores only the itemsets of its rules.", "false"),
    _optional("is_cut_short", sa.Boolean, "Whether --max-length may have left out longer frequent itemsets.", "false"),
    _optional(
        "size_classes", sa.Text, "The classes of basket size that estimates use, as JSON. NULL for release 0.1.0."
    ),
    comment="One row per finished run.",
)

run_counter = sa.Table(
    "run_counter",
    metadata,
    _column("last_run_id", sa.Integer, "The highest run_id that has been given out."),
    comment="One row. Keeps a deleted run's number from being used again.",
)

stored_items = sa.Table(
    "stored_items",
    metadata,
    _run_id(),
    _column("item_id", sa.Integer, "The item within its run."),
    _column("item_key", sa.Text, "The item's value in the source, as text. This is its identity."),
    _column("item", sa.Text, "The item's label."),
    comment="One row per frequent item.",
)

stored_itemsets = sa.Table(
    "stored_itemsets",
    metadata,
    _run_id(),
    _column("itemset_id", sa.Integer, "The itemset within its run."),
    _column("items", sa.Text, "The labels in code point order, joined by a comma and a space."),
    _column("size", sa.Integer, "The number of items."),
    _column("support_count", sa.BigInteger, "Baskets that hold all the items."),
    _column("fingerprint", sa.BigInteger, "A hash of the items' keys, the same in every run."),
    _optional("segment_id", sa.Integer, "The segment in stored_segments, or 0 for the pooled baskets.", "0"),
    comment="One row per frequent itemset.",
)

stored_itemset_items = sa.Table(
    "stored_itemset_items",
    metadata,
    _run_id(),
    _column("itemset_id", sa.Integer, "The itemset within its run."),
    _column("item_id", sa.Integer, "One of its items, in stored_items."),
    comment="One row per item of an itemset.",
)

stored_rules = sa.Table("stored_rules", metadata, *_rule(), comment="One row per rule of a run without details.")


def _statistics() -> list[sa.Column[Any]]:
    return [
        _optional("p_value", sa.Double, "With --statistics: Fisher's exact test, one-sided and uncorrected."),
        _optional("improvement", sa.Double, "With --statistics: confidence, less the best of any smaller antecedent."),
    ]


def _adjusted() -> list[sa.Column[Any]]:
    return [
        _optional("expected_count", sa.Double, "Baskets that would hold both sides by chance, given their sizes."),
        _optional("adjusted_p_value", sa.Double, "The p-value that allows for basket size and customers, uncorrected."),
    ]


# A run's rules go in the narrowest of three tables: empty columns take nearly as long to write as full ones.
stored_tested_rules = sa.Table(
    "stored_tested_rules",
    metadata,
    *_rule(),
    *_statistics(),
    *_adjusted(),
    comment="One row per rule of a run with only statistics.",
)

stored_detailed_rules = sa.Table(
    "stored_detailed_rules",
    metadata,
    *_rule(),
    *_statistics(),
    _optional("customer_count", sa.BigInteger, "With --customer: the customers whose baskets hold both sides."),
    _optional("top_customer_baskets", sa.BigInteger, "With --customer: the most such baskets of one customer."),
    _optional("holdout_count", sa.BigInteger, "With a holdout: held-out baskets that hold both sides."),
    _optional("holdout_confidence", sa.Double, "With a holdout: confidence in the held-out baskets."),
    _optional("holdout_lift", sa.Double, "With a holdout: lift in the held-out baskets."),
    _optional("holds", sa.Boolean, "With a holdout: whether the rule is significant there, after Holm's correction."),
    _optional("folds_found", sa.Integer, "With --folds: training parts in which the rule meets the thresholds."),
    _optional("folds_held", sa.Integer, "With --folds: test parts in which its lift is more than basket size gives."),
    _optional("revenue", sa.Double, "With --value: the value of the rule's items in the baskets that hold them all."),
    _optional(
        "opportunity",
        sa.Double,
        "With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.",
    ),
    *_adjusted(),
    _optional("holdout_adjusted_lift", sa.Double, "With a holdout: adjusted_lift in the held-out baskets."),
    comment="One row per rule of a run that counted its rules again.",
)

stored_segments = sa.Table(
    "stored_segments",
    metadata,
    _run_id(),
    _column("segment_id", sa.Integer, "The segment within its run, from 1."),
    _column("segment", sa.Text, "The value of --by, or (none)."),
    _column("basket_count", sa.BigInteger, "The segment's baskets, its N."),
    _column("item_count", sa.BigInteger, "Distinct items in its baskets, frequent or not."),
    _column("min_count", sa.BigInteger, "The fewest of its baskets that a stored itemset is in."),
    _column("itemset_count", sa.BigInteger, "The number of its frequent itemsets."),
    _column("rule_count", sa.BigInteger, "The number of its rules."),
    _optional("contrast_count", sa.BigInteger, "The number of its contrasts. NULL for release 0.1.0."),
    comment="One row per segment of a run with --by.",
)

stored_borders = sa.Table(
    "stored_borders",
    metadata,
    _run_id(),
    _column("itemset_id", sa.Integer, "An itemset of --max-length items."),
    _column("superset_count", sa.BigInteger, "The count of its commonest superset."),
    comment="With --kinds, one row per longest itemset that has a frequent superset.",
)

stored_ancestors = sa.Table(
    "stored_ancestors",
    metadata,
    _run_id(),
    _column("item_key", sa.Text, "An item or a category."),
    _column("ancestor_key", sa.Text, "A frequent category that it is in."),
    comment="With --category, one row per item and category of it.",
)

stored_exclusions = sa.Table(
    "stored_exclusions",
    metadata,
    *_pair(),
    _column("p_value", sa.Double, "Fisher's exact test for so few baskets with both, one-sided and uncorrected."),
    *_adjusted(),
    _optional("shared_category", sa.Text, "With --category: the finest category that both items are in."),
    comment="With --exclusions, one row per pair of frequent items that meet significantly less than by chance.",
)

stored_top_pairs = sa.Table(
    "stored_top_pairs",
    metadata,
    *_pair(),
    comment="One row per pair of the 30 commonest items, frequent or not.",
)

stored_item_sizes = sa.Table(
    "stored_item_sizes",
    metadata,
    _run_id(),
    _column("segment_id", sa.Integer, "The segment in stored_segments, or 0 for the pooled baskets."),
    _optional("item_key", sa.Text, "The item, or NULL for all baskets."),
    _column("counts", sa.Text, "Its baskets in each of the run's size_classes, as JSON."),
    comment="One row per segment and frequent item, where the baskets differ in size.",
)

stored_findings = sa.Table(
    "stored_findings",
    metadata,
    _run_id(),
    _column("segment_id", sa.Integer, "The segment in stored_segments, or 0 for the pooled baskets."),
    _column("rank", sa.Integer, "1 for the finding that is strongest and most common."),
    _column("rule_id", sa.BigInteger, "The rule that stands for its family of items."),
    _column("sentence", sa.Text, "The finding in words."),
    _column("antecedent", sa.Text, "The labels of that rule's left side, joined by a comma and a space."),
    _column("consequent", sa.Text, "The label of its right side."),
    _optional("related_items", sa.Text, "The labels of the family's other items, from the most closely tied."),
    _column("support_count", sa.BigInteger, "Baskets that hold both sides."),
    _column("support", sa.Double, "The rule's support."),
    _column("confidence", sa.Double, "The rule's confidence."),
    _column("lift", sa.Double, "The rule's lift."),
    comment="One row per finding, pooled or of a segment.",
)

stored_companions = sa.Table(
    "stored_companions",
    metadata,
    _run_id(),
    _column("item_key", sa.Text, "The item's key."),
    _column("item", sa.Text, "The item's label."),
    _column("rank", sa.Integer, "1 for its best companion."),
    _column("companion_key", sa.Text, "The companion's key."),
    _column("companion", sa.Text, "The companion's label."),
    _column("support_count", sa.BigInteger, "Baskets that hold both."),
    _column("confidence", sa.Double, "The share of the item's baskets that hold the companion."),
    _column("lift", sa.Double, "That share, divided by the companion's share of all baskets."),
    _column("basis", sa.Text, "together, or what filled up a short list: category or best_sellers."),
    _column("item_count", sa.BigInteger, "Baskets that hold the item."),
    comment="With --companions, one row per item and companion of it.",
)

stored_contrasts = sa.Table(
    "stored_contrasts",
    metadata,
    _run_id(),
    _column("rank", sa.Integer, "1 for the clearest contrast of the run."),
    _column("segment", sa.Text, "The segment that differs from the rest."),
    _column("kind", sa.Text, "item or rule."),
    _column(
        "items", sa.Text, "The item's label, or all of a rule's in code point order, joined by a comma and a space."
    ),
    _optional("antecedent", sa.Text, "The labels of a rule's left side."),
    _optional("consequent", sa.Text, "The label of a rule's right side."),
    _column("direction", sa.Text, "up or down."),
    _column("rate", sa.Double, "The item's support, or the rule's confidence, in the segment."),
    _column("rest_rate", sa.Double, "The same in all other segments together."),
    _optional("ratio", sa.Double, "rate divided by rest_rate, or NULL where that is 0."),
    _column("support_count", sa.BigInteger, "The segment's baskets that hold all the items."),
    _column(
        "basket_count", sa.BigInteger, "The segment's baskets that the rate is of: all, or those with the left side."
    ),
    _column("expected_count", sa.Double, "support_count by chance, given the sizes of the segment's baskets."),
    _column("adjusted_p_value", sa.Double, "The p-value that allows for basket size and customers, uncorrected."),
    _column("item_key", sa.Text, "The key of the item, or of a rule's right side."),
    _optional("rule_key", sa.Text, "A rule's key, as in rules and segment_rules."),
    _optional("first_item", sa.Text, "The first label of a rule's left side."),
    _optional("second_item", sa.Text, "Its second label, if it has two."),
    comment="With --by, one row per segment and item or rule whose rate there differs from the rest.",
)

stored_recommendations = sa.Table(
    "stored_recommendations",
    metadata,
    _run_id(),
    _column("basket_id", sa.Text, "The basket or the customer that was scored."),
    _column("rank", sa.Integer, "1 for its best next item."),
    _column("item_key", sa.Text, "The recommended item's key."),
    _column("item", sa.Text, "The recommended item's label."),
    _optional("rule_id", sa.BigInteger, "The rule behind the recommendation, or NULL for a companion."),
    _column("confidence", sa.Double, "That rule's or companion's confidence."),
    _column("lift", sa.Double, "That rule's or companion's lift."),
    _optional("antecedent", sa.Text, "The labels of the basket's items that are the reason, if any."),
    _optional("basis", sa.Text, "rule, or the basis of the companion where no rule applies.", "'rule'"),
    comment="One row per basket and item that `basketql recommend` last suggested from a run.",
)
