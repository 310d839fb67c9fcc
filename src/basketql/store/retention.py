"""Which runs of a name are the newest, whether a new one may join them, and which it displaces."""

import shlex
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from basketql.common.errors import InputError, LimitError, did_you_mean
from basketql.common.wording import counted
from basketql.store.keys import are_alike, is_out_of_order, key_order


class Keyed(Protocol):
    @property
    def run_id[AnyRun](self) -> int: ...
    @property
    def run_uuid(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str | None: ...


class Entry(NamedTuple):
    """What every store and target knows of a run. `baskets` includes those that were held out."""

    run_id: int
    run_uuid: str
    name: str
    key: str | None
    finished_at: str
    baskets: int


class Admission(NamedTuple):
    """`run` is the new one, or the one that is there already: itself, or a later try at the same key."""

    run: Entry
    is_new: bool
    dropped: list[int]


def newest_first[AnyRun: Keyed](runs: Iterable[AnyRun]) -> list[AnyRun]:
    """By key, then by id, as the latest_ views have it. A run without a key is as late as any that came before it."""
    highest: dict[str, str] = {}
    places = []
    for run in sorted(runs, key=lambda run: run.run_id):
        order = key_order(run.key or "")
        highest[run.name] = max(highest.get(run.name, ""), order)
        places.append((order or highest[run.name], run.run_id, run))
    return [run for *_, run in sorted(places, key=lambda place: place[:2], reverse=True)]


def latest_runs[AnyRun: Keyed](runs: Iterable[AnyRun]) -> dict[str, AnyRun]:
    return {run.name: run for run in reversed(newest_first(runs))}


def named_runs[AnyRun: Keyed](runs: Sequence[AnyRun], wanted: int | str, place: str) -> list[AnyRun]:
    """The run with this id or UUID, or those with this name from the newest."""
    by_id = [run for run in runs if str(wanted) in (str(run.run_id), run.run_uuid)]
    by_name = [run for run in newest_first(runs) if run.name == str(wanted)]
    if by_id and by_name and by_id[0] != by_name[0] and isinstance(wanted, str):
        raise InputError(
            f'"{wanted}" is the id of one run and the name of another. Give a UUID: {by_id[0].run_uuid} for run '
            f'{wanted} ("{by_id[0].name}"), or {by_name[0].run_uuid} for run {by_name[0].run_id} ("{wanted}").'
        )
    if not by_id and not by_name:
        ids = ", ".join(str(run.run_id) for run in newest_first(runs)[:20]) or "none"
        advice = did_you_mean(str(wanted), {run.name for run in runs}) or f" It has: {ids}."
        raise InputError(f'There is no run "{wanted}" in {place}.{advice}')
    return by_id or by_name


class History(NamedTuple):
    """The runs of a store or a target. `options` are what `basketql delete` needs to reach it."""

    runs: Sequence[Entry]
    place: str
    options: Sequence[str] = ()

    def without(self, run_ids: Sequence[int]) -> list[Entry]:
        return [run for run in self.runs if run.run_id not in run_ids]

    def run_to_delete(self, wanted: int | str) -> int:
        found = named_runs(self.runs, wanted, self.place)
        if len(found) > 1:
            ids = ", ".join(str(run.run_id) for run in found[:20])
            raise InputError(f'Several runs are called "{wanted}". Name one by its id: {ids}.')
        return found[0].run_id

    def _keys(self, name: str) -> dict[Entry, str]:
        """From the highest."""
        return {run: run.key for run in newest_first(self.runs) if run.name == name and run.key}

    def would_be_latest(self, name: str, key: str | None) -> bool:
        return key is None or all(key_order(other) <= key_order(key) for other in self._keys(name).values())

    def check_key(self, name: str, key: str | None) -> None:
        """Refuse a key that cannot be put in order with the others: it would hide or replace the real nights."""
        keys = self._keys(name)
        others = {run: other for run, other in keys.items() if key is None or not are_alike(key, other)}
        if not others:
            return
        highest, of_name = next(iter(others.values())), f'"{name}" in {self.place}'
        remedy = "Give it a key of that form, or another --name."
        if key is None:
            raise InputError(
                f'The runs of {of_name} have keys, such as "{highest}", and this one has none. '
                f"It would hide or replace them. {remedy}"
            )
        # An earlier release took any key. Strays do no harm where they sort before the real nights.
        are_strays = 2 * len(others) < len(keys) or all(map(is_out_of_order, others.values()))
        if are_strays and key_order(key) > key_order(highest):
            return
        if are_strays or len(others) < len(keys) or len(others) == 1:
            strays = list(others)[:5]
            deletes = " && ".join(shlex.join(["basketql", "delete", run.run_uuid, *self.options]) for run in strays)
            listed = ", ".join(f'{run.run_id} ("{run.key}")' for run in strays)
            remedy += f" If the stray is run {listed}, delete it:\n{deletes}"
        raise InputError(
            f'The key "{key}" cannot be put in order with "{highest}" of {of_name}. One would hide the other. {remedy}'
        )

    def check_baskets(self, name: str, key: str | None, baskets: int) -> None:
        latest = latest_runs(self.runs).get(name)
        if latest and 2 * baskets < latest.baskets and self.would_be_latest(name, key):
            raise LimitError(
                f"The run has {counted(baskets, 'basket')}, under half the {latest.baskets:,} of the latest, which is "
                f"run {latest.run_id} in {self.place}. That stays the latest. Is the source incomplete? "
                f"If the fall is real, add --min-baskets {baskets}."
            )

    def admit(self, new: Entry, keep: int | None, is_copy: bool, refuses_thin: bool) -> Admission:
        """A copy comes from another store, and may be here already. The new run stays, even as a backfill."""
        replaced = [run for run in self.runs if new.key is not None and (run.name, run.key) == (new.name, new.key)]
        there = [run for run in self.runs if run.run_uuid == new.run_uuid]
        there += [run for run in replaced if is_copy and run.finished_at > new.finished_at]
        if there:
            new, replaced = there[0], []
        else:
            self.check_key(new.name, new.key)
            if refuses_thin:
                self.check_baskets(new.name, new.key, new.baskets)
        staying = newest_first({new, *(run for run in self.runs if run.name == new.name and run not in replaced)})
        dropped = [run.run_id for run in (*replaced, *(staying[keep:] if keep else ())) if run != new]
        return Admission(new, not there, dropped)
