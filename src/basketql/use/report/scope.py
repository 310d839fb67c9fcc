"""What a page is about: a run, or one of its segments, or its rules with some items."""

from collections.abc import Sequence
from typing import Any

from basketql.db.duckdb_engine import DuckDBEngine
from basketql.db.quoting import literal
from basketql.store.stored_run import StoredRun
from basketql.use.listings import with_items_in_rule


class Numbering(dict[str, int]):
    """Numbers each label on its first use."""

    def __missing__(self, label: str) -> int:
        self[label] = len(self)
        return self[label]


class Scope:
    """`options` are those by which a command reaches the store."""

    def __init__(
        self, engine: DuckDBEngine, run: StoredRun, segment: str | None, items: Sequence[str], options: Sequence[str]
    ) -> None:
        self.engine = engine
        self.run = run
        self.items = items
        self.options = options
        self.segment = None if segment is None or run.find_segment(segment) == "*" else str(segment)
        self.in_segment = [] if self.segment is None else [f"segment = {literal(self.segment)}"]
        self.of_rules = [*self.in_segment, *with_items_in_rule(run, items)]
        [self.facts] = run.records("runs")
        named = run.records("stored_segments", *self.in_segment)
        named.sort(key=lambda row: (len(row["segment"]) * row["segment"].isdecimal(), row["segment"]))
        pooled = [{**self.facts, "segment": None, "segment_id": 0}] if self.segment is None else []
        # In the order of the page's list, in which a segment goes by its place.
        self.segments: list[dict[str, Any]] = [*pooled, *named]
        self.places = {row["segment"]: place for place, row in enumerate(self.segments)}

    def stored(self, table: str, *conditions: str, columns: str = "*") -> str:
        """The run's rows, as a relation in the engine."""
        return self.run.reach(self.engine, self.run.select(table, *conditions, columns=columns))
