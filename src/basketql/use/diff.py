"""What changed from one run to another."""

import re
from collections.abc import Iterator

from basketql.common.errors import InputError
from basketql.common.measures import CONFIDENCE, LIFT, SUPPORT, Counts
from basketql.db.quoting import fragment
from basketql.options.commands import options_of
from basketql.options.settings import DEFAULT_NAME
from basketql.options.values import option
from basketql.store.schema import RULE_KEY
from basketql.store.store import Store
from basketql.store.stored_run import StoredRun, all_runs, find_run, is_private
from basketql.use.absence import unsearched
from basketql.use.listings import Listing, Lists, first_rows, listing_of, side_ids

# These differ from night to night, or change no result.
_NOT_COMPARED = {"inputs", "advice", *(name for name, each in options_of("mine").items() if not each.is_compared)}
_ORDER = ("is_significant DESC", "p_value ASC NULLS LAST", "antecedent ASC", "consequent ASC", "rule_key ASC")


def previous_run(run: StoredRun) -> StoredRun | None:
    of_name = [other for other in all_runs(run.store) if other.name == run.name]
    return next(iter(of_name[of_name.index(run) + 1 :]), None)


def are_of_one_job(old: StoredRun, new: StoredRun) -> bool:
    """A run that has no name or key of its own may be a trial of any data. A file's name may have the date in it."""
    is_job = new.name != DEFAULT_NAME or (old.key and new.key)
    if not is_job and re.sub(r"\d+", "", old.source) != re.sub(r"\d+", "", new.source):
        return False
    [(shared, fewer)] = new.rows("use/shared_items", old_id=old.run_id)
    return bool(10 * shared >= fewer)


def find_pair(
    store: Store, old: int | str | None, new: int | str | None, name: str | None
) -> tuple[StoredRun, StoredRun]:
    if name is not None and (old is not None or new is not None):
        raise InputError("Give --name or the runs to compare, not both.")
    if old is not None:
        first = find_run(store, old)
        second = find_run(store, first.name if new is None else new)
        if first != second or new is not None:
            return first, second
    second = find_run(store, name or new or old)
    if not (before := previous_run(second)):
        raise InputError(
            f'Run {second.run_id} is the oldest that is called "{second.name}", so there is nothing to compare.'
        )
    return before, second


def changes(old: StoredRun, new: StoredRun, alpha: float, where: str | None, limit: int | None) -> Listing:
    counts = {
        side: Counts(f"{side}_count", f"{side}_left", f"{side}_right", str(run.basket_count))
        for side, run in (("old", old), ("new", new))
    }
    every = new.sql(
        "use/diff",
        old=old,
        new=new,
        alpha=alpha,
        unsearched={"old": unsearched(old, new), "new": unsearched(new, old)},
        rule_key=RULE_KEY.format("left_mark", "right_mark"),
        counts=counts,
        measures=(SUPPORT, CONFIDENCE, LIFT),
    )
    run_of_row = f"if(new_rule_id IS NULL, {old.run_id}, {new.run_id})"
    lists = Lists(side_ids("coalesce(new_rule_id, old_rule_id)"), [old, new], run_of_row)
    return listing_of(first_rows(every, where=fragment(where or "true")), _ORDER, limit, lists)


def differing_settings(old: StoredRun, new: StoredRun) -> Iterator[str]:
    for name in sorted((old.settings.keys() & new.settings.keys()) - _NOT_COMPARED):
        before, after = (run.settings[name] for run in (old, new))
        if before != after and (is_private(name, before) or is_private(name, after)):
            yield f"another {option(name)}"
        elif before != after:
            yield f"{option(name)} {'unset' if before is None else before} to {'unset' if after is None else after}"
