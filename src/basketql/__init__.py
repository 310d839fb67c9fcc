"""Association-rule mining where the data already lives."""

from importlib import import_module
from typing import TYPE_CHECKING

from basketql.errors import BasketqlError, InputError, LimitError, UnavailableError

if TYPE_CHECKING:
    from basketql.api.listings import Upgrade, itemsets, rules, runs, upgrade
    from basketql.api.loading import load
    from basketql.api.mining import mine, profile
    from basketql.progress import Step
    from basketql.results import Loaded, Profile, Rule, Summary
    from basketql.store.rows import Rows

__all__ = [
    "BasketqlError",
    "InputError",
    "LimitError",
    "Loaded",
    "Profile",
    "Rows",
    "Rule",
    "Step",
    "Summary",
    "UnavailableError",
    "Upgrade",
    "itemsets",
    "load",
    "mine",
    "profile",
    "rules",
    "runs",
    "upgrade",
]

# Loaded on first use: `--help` needs none of them, and mining does not need SQLAlchemy.
_MODULES = {
    "api.mining": ("mine", "profile"),
    "api.loading": ("load",),
    "api.listings": ("Upgrade", "itemsets", "rules", "runs", "upgrade"),
    "progress": ("Step",),
    "results": ("Loaded", "Profile", "Rule", "Summary"),
    "store.rows": ("Rows",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"basketql.{module}"), name)
        raise AttributeError(f"module 'basketql' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
