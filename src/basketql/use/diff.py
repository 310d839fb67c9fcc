"""What changed from one run to another."""

from collections.abc import Iterator

from basketql.common.errors import InputError
from basketql.common.measures import CONFIDENCE, LIFT, SUPPORT, Counts
from basketql.db.quoting import fragment
from basketql.db.templates import render
from basketql.options.settings import option
from basketql.store.compiler import RULE_KEY
from basketql.store.finder import Finder, Run
from basketql.store.secrets import is_private
from basketql.store.views import RULE_ID_FACTOR
from basketql.use.absence import unsearched
from basketql.use.listings import Listing

# These differ from night to night, or change no result.
_NOT_COMPARED = {"since", "until", "holdout_from", "keep", "inputs", "max_itemsets", "max_rules"}
_ORDER = "is_significant DESC, p_value ASC NULLS LAST, {0}antecedent ASC, {0}consequent ASC, rule_key ASC"


def previous_run(finder: Finder, run: Run) -> Run | None:
    of_name = [other for other in finder.all_runs() if other.name == run.name]
    return next(iter(of_name[of_name.index(run) + 1 :]), None)


def find_pair(finder: Finder, old: int | str | None, new: int | str | None, name: str | None) -> tuple[Run, Run]:
    if name is not None and (old is not None or new is not None):
        raise InputError("Give --name or the runs to compare, not both.")
    if old is not None:
        first = finder.find_run(old)
        second = finder.find_run(first.name if new is None else new)
        if first != second or new is not None:
            return first, second
    second = finder.find_run(name or new or old)
    if not (before := previous_run(finder, second)):
        raise InputError(
            f'Run {second.run_id} is the oldest that is called "{second.name}", so there is nothing to compare.'
        )
    return before, second


def changes(
    finder: Finder,
    old: Run,
    new: Run,
    alpha: float,
    where: str | None,
    limit: int | None,
    among: list[int] | None = None,
) -> Listing:
    """With `among`, only those rules of the new run, and as many of the old, are compared."""
    values = {"schema": finder.store.schema, "old": old, "new": new, "factor": RULE_ID_FACTOR}
    counts = {
        side: Counts(f"{side}_count", f"{side}_left", f"{side}_right", str(run.basket_count))
        for side, run in (("old", old), ("new", new))
    }
    every = render(
        "use/diff",
        **values,
        alpha=alpha,
        among=among,
        unsearched={"old": unsearched(finder.store, old, new), "new": unsearched(finder.store, new, old)},
        rule_key=RULE_KEY.format("left_mark", "right_mark"),
        counts=counts,
        measures=(SUPPORT, CONFIDENCE, LIFT),
    )
    chosen = f"FROM (\n{every}\n) WHERE {fragment(where or 'true')}"
    rows = f"SELECT * {chosen} ORDER BY {_ORDER.format('')}" + ("" if limit is None else f" LIMIT {limit}")
    with_lists = render("use/diff_lists", **values, rows=rows, order=_ORDER.format("listed."))
    return Listing(rows, with_lists, f"SELECT count(*) {chosen}")


def differing_settings(old: Run, new: Run) -> Iterator[str]:
    for name in sorted((old.settings.keys() & new.settings.keys()) - _NOT_COMPARED):
        before, after = (run.settings[name] for run in (old, new))
        if before != after and (is_private(name, before) or is_private(name, after)):
            yield f"another {option(name)}"
        elif before != after:
            yield f"{option(name)} {'unset' if before is None else before} to {'unset' if after is None else after}"
