"""The best next items for one basket. A process that asks the same run again keeps its rules in memory."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple

import duckdb

from basketql.common.errors import InputError
from basketql.db.databases import Location, stamp_of
from basketql.db.quoting import literal
from basketql.db.scratch import scratch_folder
from basketql.db.session import Session, connect
from basketql.db.templates import relation, render
from basketql.store.store import open_store
from basketql.store.stored_run import StoredRun, find_run
from basketql.use.listings import Listing
from basketql.use.recommend.matching import Matching
from basketql.use.recommend.stored import one_segment, why_nothing

_MOST_RULES_KEPT = 5_000_000
_MOST_NAMES_KEPT = 1_000_000


class _Lookup(NamedTuple):
    """Where rules and companions are read. `names` has the keys of each name, or why it has none."""

    records: Callable[[str], list[dict[str, Any]]]
    rules: str
    companions: str
    names: dict[str, list[str] | str]


class Question(NamedTuple):
    """All but the basket."""

    db: Location
    schema: str
    run: int | str | None
    segment: str | None
    fold_case: bool
    exact_items: bool


class _Asked(NamedTuple):
    question: Question
    stamp: object
    run: StoredRun
    copy: _Lookup | None


# By process, as connections must be.
_last_asked: dict[int, _Asked] = {}


def for_items(question: Question, names: Sequence[str], limit: int | None) -> tuple[StoredRun, Listing]:
    if not names:
        raise InputError("Name the items of a basket, or a source of baskets.")
    last, stamp = _last_asked.get(os.getpid()), stamp_of(question.db)
    is_unchanged = last and stamp and (last.question, last.stamp) == (question, stamp)
    if is_unchanged and last and last.copy and last.copy.names.keys() >= set(names):
        return last.run, _answer(last.run, last.copy, *_keys_of(names, last.copy.names), limit)._replace(stamp=stamp)
    with open_store(question.db, question.schema) as store:
        run = find_run(store, question.run)
        matching, copy = Matching.of(run, question.fold_case, question.exact_items), None
        # A run never changes, so its UUID says whether a copy still holds.
        if last and (last.run.run_uuid, last.run.run_id, last.question) == (run.run_uuid, run.run_id, question):
            # A caller's connection may be forbidden to write files, and then just stays slower.
            with suppress(duckdb.PermissionException):
                copy = last.copy or _copy_of(run, question.segment, matching)
        _last_asked[os.getpid()] = _Asked(question, stamp, run, copy)
        known = copy.names if copy and len(copy.names) < _MOST_NAMES_KEPT else {}
        known |= _matched(run, [name for name in names if name not in known], matching)
        keys, notes = _keys_of(names, known)
        return run, _answer(run, copy or _stored(run, question.segment, keys), keys, notes, limit)._replace(stamp=stamp)


def _keys_of(names: Sequence[str], known: Mapping[str, list[str] | str]) -> tuple[list[str], list[str]]:
    """Real baskets hold rare items, so a name that the run does not know is an error only if all are."""
    found = [known[name] for name in names]
    keys = sorted({key for keys in found if isinstance(keys, list) for key in keys})
    notes = [reason for reason in found if isinstance(reason, str)]
    if not keys:
        raise InputError("\n".join(notes))
    return keys, notes


def _answer(run: StoredRun, lookup: _Lookup, keys: list[str], notes: list[str], limit: int | None) -> Listing:
    by_rules = lookup.records(render("use/recommend/for_items", rules=lookup.rules, keys=keys))
    rows = [row for row in by_rules if row["item_key"] not in keys]
    if not rows and run.has_companions:
        held = relation("use/recommend/held", keys=keys)
        values = {"companions": lookup.companions, "are_attributes": run.is_of_attributes, "limit": None}
        sql = render("use/recommend/companions", held=held, **values)
        rows = lookup.records(f"{sql}\nORDER BY rank ASC")
    if not rows:
        notes.append(why_nothing(run, "this basket", holds_all=bool(by_rules)))
    ranked = [row | {"run_id": run.run_id, "rank": rank} for rank, row in enumerate(rows[:limit], start=1)]
    as_text, as_lists = (
        render("use/recommend/listed", rows=json.dumps(ranked), side=side) for side in ("antecedent", "labels")
    )
    return Listing(as_text, as_lists, f"SELECT {len(rows)}", notes)


def _matched(run: StoredRun, names: Sequence[str], matching: Matching) -> dict[str, list[str] | str]:
    found: dict[str, list[str] | str] = {**matching.match(run, names)} if names else {}
    for name in set(names) - found.keys():
        try:
            found[name] = [key for keys in matching.match(run, run.find_items(name)).values() for key in keys]
        except InputError as error:
            found[name] = str(error)
    return found


def _stored(run: StoredRun, segment: str | None, keys: Sequence[str] | None) -> _Lookup:
    """With `keys`, only the rules whose left side is among them."""
    rules = run.sql("use/recommend/offers", segment=one_segment(run, segment), keys=keys)
    return _Lookup(run.store.records, f"({rules})", f"({run.select('stored_companions')})", {})


def _copy_of(run: StoredRun, segment: str | None, matching: Matching) -> _Lookup | None:
    if run.rule_count > _MOST_RULES_KEPT:
        return None
    stored, own = _stored(run, segment, None), Session(connect(temp_directory=""))
    tables = {"rules": stored.rules, **({"companions": stored.companions} if run.has_companions else {})}
    with scratch_folder() as folder:
        for name, rows in tables.items():
            file = literal(folder / f"{name}.parquet")
            run.store.session.run(f"COPY {rows} TO {file} (FORMAT parquet)")
            own.run(f"CREATE TABLE {name} AS FROM read_parquet({file}, hive_partitioning = false)")

    def records(sql: str) -> list[dict[str, Any]]:
        # Each thread needs a cursor of its own.
        with closing(own.connection.cursor()) as cursor:
            return Session(cursor).records(sql)

    return _Lookup(records, "rules", "companions", {**matching.match(run, None)})
