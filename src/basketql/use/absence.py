"""What it means that a run has no count for an itemset: fewer than its minimum, or unknown."""

from collections.abc import Sequence

from basketql.db.quoting import literal
from basketql.db.templates import relation
from basketql.store.finder import Run
from basketql.store.store import Store

_MAKE_THE_ITEMS = ("layout", "category", "exclude_item", "fold_case", "exact_items", "bins")


def unsearched(store: Store, run: Run, other: Run) -> str:
    """A relation with the ids of the itemsets of `other` whose count in `run` is unknown."""
    of_other = {
        "itemsets": f"(SELECT itemset_id, size FROM {store.schema}.stored_itemsets WHERE run_id = {other.run_id})",
        "members": f"(SELECT itemset_id, item_key FROM {store.schema}.itemset_items WHERE run_id = {other.run_id})",
    }
    names = (*_MAKE_THE_ITEMS, *["item"] * (run.settings.get("layout", "lines") == "lines"))
    return relation(
        "use/unsearched",
        schema=store.schema,
        run=run,
        other=other,
        is_pooled=True,
        makes_other_items=any((run.settings.get(x) or None) != (other.settings.get(x) or None) for x in names),
        has_ranges=run.has_ranges,
        **of_other,
    )


def was_searched(store: Store, run: Run, keys: Sequence[str], is_pooled: bool) -> bool:
    """For one itemset of the run's own items."""
    itemset = {
        "itemsets": f"(SELECT 0 AS itemset_id, {len(keys)} AS size)",
        "members": f"(SELECT 0 AS itemset_id, unnest([{', '.join(map(literal, keys))}]) AS item_key)",
    }
    unknown = relation("use/unsearched", schema=store.schema, run=run, other=None, is_pooled=is_pooled, **itemset)
    return not store.session.run(f"FROM {unknown}")
