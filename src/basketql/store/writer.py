"""Decides what saving, publishing and deleting a run do, the same in every place that keeps runs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from basketql.store.retention import Admission, Entry, History

RECOMMENDATIONS = "stored_recommendations"


class RunToSave(NamedTuple):
    """A run outside any store: its row of `runs`, and a SELECT in the engine for each table that gets rows."""

    row: Mapping[str, Any]
    contents: Mapping[str, str]
    keep: int | None
    # Whether it may not become the latest with under half the baskets of the present one.
    refuses_thin: bool = False

    def entry(self, run_id: int) -> Entry:
        row = self.row
        baskets = row["basket_count"] + (row["holdout_basket_count"] or 0)
        return Entry(run_id, row["run_uuid"], row["name"], row["key"], row["finished_at"], baskets)


class Writer(ABC):
    """One turn at changing the runs of a place. A subclass only carries out what `put` and `delete` decide."""

    # The runs that were there at the start of the turn.
    history: History

    @abstractmethod
    def last_run_id(self) -> int:
        """The highest id that was ever given out, even to a run that is gone."""

    @abstractmethod
    def add(self, run: RunToSave, run_id: int) -> None: ...

    @abstractmethod
    def replace_recommendations(self, run: RunToSave, run_id: int) -> None: ...

    @abstractmethod
    def finish(self, staying: Sequence[Entry], dropped: Sequence[int]) -> None:
        """Leave readers with the runs that stay, by id, of which one may have been added. The last call of a turn."""

    def put(self, run: RunToSave, is_copy: bool) -> Admission:
        """With `is_copy`, the run comes from another store, and may be here already."""
        admitted = self.history.admit(run.entry(self.last_run_id() + 1), run.keep, is_copy, run.refuses_thin)
        entry = admitted.run
        if admitted.is_new:
            self.add(run, entry.run_id)
        elif entry.run_uuid == run.row["run_uuid"] and RECOMMENDATIONS in run.contents:
            # They are the one part of a run that is made later, and so may be new to a run that is there.
            self.replace_recommendations(run, entry.run_id)
        self.finish(sorted({entry, *self.history.without(admitted.dropped)}), admitted.dropped)
        return admitted

    def delete(self, wanted: int | str) -> int:
        run_id = self.history.run_to_delete(wanted)
        self.finish(sorted(self.history.without([run_id])), [run_id])
        return run_id
