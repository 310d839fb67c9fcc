"""Finds a run's items by what a basket calls them."""

from collections.abc import Iterable
from typing import NamedTuple

from basketql.db.templates import relation
from basketql.store.stored_run import StoredRun


class Matching(NamedTuple):
    """How a basket's items find the run's. It is the same for a list of items and for any source."""

    tidies: bool
    folds_codes: bool
    are_attributes: bool

    @classmethod
    def of(cls, run: StoredRun, fold_case: bool, exact_items: bool) -> Matching:
        folds_codes = not exact_items and bool(fold_case or run.settings.get("fold_case"))
        tidies = folds_codes or not (exact_items or run.settings.get("exact_items"))
        return cls(tidies, folds_codes, run.is_of_attributes)

    def keys(self, own_items: object, items: object, ancestors: object) -> str:
        """`own_items` is a relation with the code and the item of everything in the baskets."""
        return relation("use/recommend/keys", own_items=own_items, items=items, ancestors=ancestors, **self._asdict())

    def match(self, run: StoredRun, names: Iterable[str] | None) -> dict[str, list[str]]:
        """The keys that each name stands for, those of its categories too. None stands for the run's own names."""
        items = f"({run.sql('use/recommend/items', has_companions=run.has_companions)})"
        typed = relation("use/recommend/typed", names=names, items=items)
        keys = self.keys(typed, items, f"({run.select('stored_ancestors')})")
        return dict(run.store.session.run(f"SELECT code, list(item_key) FROM {keys} GROUP BY code"))
