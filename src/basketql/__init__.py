"""Association-rule mining where the data already lives."""

from importlib import import_module
from typing import TYPE_CHECKING

from basketql.common.errors import BasketqlError, InputError, LimitError, UnavailableError

if TYPE_CHECKING:
    from basketql.api.explaining import explain
    from basketql.api.listings import exclusions, findings, itemsets, rules, runs, segments
    from basketql.api.loading import load
    from basketql.api.mining import mine
    from basketql.api.operating import Upgrade, delete, diff, publish, upgrade
    from basketql.api.profiling import profile
    from basketql.api.recommending import recommend
    from basketql.api.reporting import Report, report
    from basketql.common.measures import measures
    from basketql.common.progress import Step
    from basketql.common.results import Published, Rule, Summary
    from basketql.use.explain.explanation import Explanation
    from basketql.use.load import Loaded
    from basketql.use.profile import Profile
    from basketql.use.rows import Rows

__all__ = [
    "BasketqlError",
    "Explanation",
    "InputError",
    "LimitError",
    "Loaded",
    "Profile",
    "Published",
    "Report",
    "Rows",
    "Rule",
    "Step",
    "Summary",
    "UnavailableError",
    "Upgrade",
    "delete",
    "diff",
    "exclusions",
    "explain",
    "findings",
    "itemsets",
    "load",
    "measures",
    "mine",
    "profile",
    "publish",
    "recommend",
    "report",
    "rules",
    "runs",
    "segments",
    "upgrade",
]

# Loaded on first use: `--help` needs none of them, and mining does not need SQLAlchemy.
_MODULES = {
    "api.explaining": ("explain",),
    "api.listings": ("exclusions", "findings", "itemsets", "rules", "runs", "segments"),
    "api.operating": ("Upgrade", "delete", "diff", "publish", "upgrade"),
    "api.loading": ("load",),
    "api.mining": ("mine",),
    "api.profiling": ("profile",),
    "api.recommending": ("recommend",),
    "api.reporting": ("Report", "report"),
    "use.explain.explanation": ("Explanation",),
    "common.progress": ("Step",),
    "common.measures": ("measures",),
    "common.results": ("Published", "Rule", "Summary"),
    "use.load": ("Loaded",),
    "use.profile": ("Profile",),
    "use.rows": ("Rows",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"basketql.{module}"), name)
        raise AttributeError(f"module 'basketql' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
