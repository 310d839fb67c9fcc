"""The stored counts of one rule and its subsets."""

from collections.abc import Sequence
from typing import Any

from basketql.options.item_names import the_one_item
from basketql.store.schema import DETAILS, RULE_ID_FACTOR
from basketql.store.stored_run import StoredRun
from basketql.use.absence import was_searched
from basketql.use.chance import Chances
from basketql.use.explain.explanation import Counted, SubsetCounts, sides_of
from basketql.use.sentences import absent_count


def in_store(run: StoredRun, antecedent: Sequence[str], consequent: Sequence[str], segment: str | None) -> Counted:
    """The details are those that the rule has in `segment`."""
    items = [the_one_item(name, list(run.find_items(name).items())) for name in (*antecedent, *consequent)]
    sides, keys = sides_of(items, len(antecedent)), [key for key, _ in items]
    is_bounded = {is_pooled: was_searched(run, keys, is_pooled) for is_pooled in (True, False)}
    sizes = [(row["segment"], row["basket_count"], row["min_count"]) for row in run.records("segments")]
    counts: dict[str | None, dict[int, int]] = {}
    by_segment = {
        name: SubsetCounts(
            baskets, counts.setdefault(name, {}), absent_count(least if is_bounded[name is None] else None)
        )
        for name, baskets, least in [(None, run.basket_count, run.min_count), *sizes]
    }
    both, left, right = sides.bits
    ids = {}
    for name, bits, count, itemset_id in run.rows("use/explain/stored", keys=keys, consequent_bits=right):
        counts[name][bits], ids[name, bits] = count, itemset_id
    details: dict[str, Any] = {}
    for pair in run.store.records(run.sql("use/explain/stored_pair", keys=keys)) if len(keys) == 2 else ():
        counts[None][both] = pair["support_count"]
        counts[None] |= {1 << keys.index(pair[f"item_{x}_key"]): pair[f"item_{x}_count"] for x in "ab"}
        if segment is None and pair.get("expected_count") is not None:
            details["expected_count"] = pair["expected_count"]
    if all((segment, bits) in ids for bits in sides.bits):
        rule_id = ids[segment, left] * RULE_ID_FACTOR + ids[segment, right]
        rows = run.records("stored_rule_rows", f"rule_id = {rule_id}")
        details |= {name: row[name] for row in rows for name in DETAILS if row.get(name) is not None}
    chance, is_plain = None, False
    if segment in by_segment and (cells := sides.cells(by_segment[segment])):
        of_sides = keys[: len(antecedent)], keys[len(antecedent) :]
        chances = Chances(run, keys)
        is_plain = run.allows_for_size and not chances.profiles and not run.settings.get("customer")
        chance = chances.of(segment, *of_sides, cells, details.get("expected_count"))
        if run.allows_for_size:
            details["expected_count"] = chance.expected
    return Counted(sides, f"run {run.run_id}", by_segment, details, chance, is_plain)
