"""What it means that a run has no count for an itemset: fewer than its minimum, or unknown."""

from collections.abc import Sequence

from basketql.store.stored_run import StoredRun

_MAKE_THE_ITEMS = ("layout", "category", "exclude_item", "fold_case", "exact_items", "bins")


def unsearched(run: StoredRun, other: StoredRun) -> str:
    """SQL for the ids of the itemsets of `other` whose count in `run` is unknown."""
    names = (*_MAKE_THE_ITEMS, *["item"] * (run.settings.get("layout", "lines") == "lines"))
    differs = any((run.settings.get(name) or None) != (other.settings.get(name) or None) for name in names)
    return run.sql("use/unsearched", run=run, other=other, is_pooled=True, makes_other_items=differs)


def was_searched(run: StoredRun, keys: Sequence[str], is_pooled: bool) -> bool:
    """For one itemset of the run's own items."""
    return not run.rows("use/unsearched", run=run, other=None, is_pooled=is_pooled, keys=keys)
