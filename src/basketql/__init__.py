"""Association-rule mining where the data already lives."""

from basketql.common.errors import BasketqlError, InputError, LimitError, UnavailableError
lazy from basketql.api.explaining import explain
lazy from basketql.api.listings import companions, contrasts, exclusions, findings, itemsets, rules, segments
lazy from basketql.api.loading import load
lazy from basketql.api.mining import mine
lazy from basketql.api.operating import Upgrade, delete, diff, publish, runs, upgrade
lazy from basketql.api.profiling import profile
lazy from basketql.api.recommending import recommend
lazy from basketql.api.reporting import Report, report
lazy from basketql.api.summary import Summary
lazy from basketql.common.measures import measures
lazy from basketql.common.progress import Step
lazy from basketql.common.results import Published, Rule
lazy from basketql.use.explain.explanation import Explanation
lazy from basketql.use.load import Loaded
lazy from basketql.use.profile import Profile
lazy from basketql.use.rows import Rows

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
    "companions",
    "contrasts",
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


def __dir__() -> list[str]:
    return __all__
