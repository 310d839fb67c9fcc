"""The short list of what stands out: one rule for each family of items."""

from functools import partial

from basketql.db.engine import Engine
from basketql.encode.baskets import Baskets
from basketql.judge.findings.belief import Belief
from basketql.judge.findings.families import Finding, families
from basketql.judge.findings.shortlist import shortlist
from basketql.judge.item_sizes import ItemSizes
from basketql.options.settings import Settings
from basketql.search.rules import Rules

__all__ = ["Finding", "find_findings"]


def find_findings(
    engine: Engine, baskets: Baskets, rules: Rules, sizes: ItemSizes, settings: Settings
) -> dict[int, list[Finding]]:
    """For each segment, from the first. It makes no table, so that it can run while the rules are saved."""
    if not rules.rows:
        return {}
    belief = Belief(baskets, rules.itemsets.levels, settings)
    return {
        segment: families(candidates, partial(belief.believed, profile), bool(settings.then))
        for segment, candidates, profile in shortlist(engine, rules, sizes, settings)
    }
