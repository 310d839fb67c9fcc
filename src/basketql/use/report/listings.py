"""What a page lists beside rules: exclusions, contrasts, companions and changes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from basketql.common.wording import percent, significant_digits
from basketql.db.engine import Table
from basketql.options.settings import DEFAULT_ALPHA
from basketql.store.stored_run import StoredRun
from basketql.use import diff, listings
from basketql.use.listings import Selection
from basketql.use.report.scope import Numbering, Scope
from basketql.use.sentences import change_cells

Record = dict[str, Any]
MOST_ROWS = {"exclusions": 30_000, "contrasts": 20_000, "companions": 100_000, "changes": 20_000}
# Comparing more would take longer than all the rest.
_MOST_COMPARED = 2_000_000
# A segment, or the whole, keeps so many of its first rows for each one that an item keeps.
_SEGMENT_WEIGHT = 200


class Listed(NamedTuple):
    """`cells` gives a row as the page shows it, after its labels and its segment."""

    rows: Table
    most: int
    cells: Callable[[Record], Sequence[object]]

    def packed(self, scope: Scope, share: float, labels: Numbering) -> Record:
        """With this share of the rows that it may have at most."""
        engine, held, missing = scope.engine, self.rows, []
        with engine.dropping_tables():
            if held.rows > (most := int(self.most * share)):
                held = engine.create("held", "use/report/best_rows", rows=self.rows, most=most, weight=_SEGMENT_WEIGHT)
                missing = engine.rows("use/report/missing_rows", every=self.rows, rows=held)
            records = engine.session.records(f"FROM {held} ORDER BY place")
        places = {**scope.places, None: -1}
        return {
            "total": self.rows.rows,
            "rows": [[[labels[x] for x in row["labels"]], places[row["segment"]], *self.cells(row)] for row in records],
            "missing": [[places[segment], -1 if name is None else labels[name], n] for segment, name, n in missing],
        }


def _brought(scope: Scope, select: str, labels: str, order: Sequence[str], has_segments: bool = False) -> Table:
    values = {"rows": scope.run.reach(scope.engine, select), "has_segments": has_segments}
    return scope.engine.create("listed", "use/report/listed", **values, labels=labels, order=order)


def exclusions(scope: Scope) -> Listed | None:
    if not scope.run.settings.get("exclusions"):
        return None
    listing = listings.exclusions(scope.run, [], Selection(None, "adjusted_p_value", None))
    rows = _brought(scope, listing.rows, "[item_a, item_b]", listing.order)
    return Listed(rows, MOST_ROWS["exclusions"], lambda row: (row["support_count"], round(row["expected_count"])))


def contrasts(scope: Scope) -> Listed | None:
    if not any(row.get("contrast_count") for row in scope.segments):
        return None
    listing = listings.contrasts(scope.run, Selection(None, "rank", None, scope.segment))
    rows = _brought(scope, listing.rows_with_lists, "coalesce(antecedent || consequent, items)", listing.order, True)

    def cells(row: Record) -> Sequence[object]:
        ratio = "-" if row["ratio"] is None else f"{significant_digits(row['ratio'])}×"  # noqa: RUF001
        return percent(row["rate"]), percent(row["rest_rate"]), ratio

    return Listed(rows, MOST_ROWS["contrasts"], cells)


def companions(scope: Scope) -> Listed | None:
    if not scope.run.has_companions:
        return None
    rows = _brought(scope, scope.run.select("companions"), "[item]", ["item_count DESC", "item_key ASC", "rank ASC"])
    return Listed(
        rows,
        MOST_ROWS["companions"],
        lambda row: (row["companion"], row["support_count"], percent(row["confidence"]), row["basis"]),
    )


def changes(scope: Scope, previous: StoredRun) -> Listed | None:
    if previous.rule_count + scope.run.rule_count > _MOST_COMPARED:
        return None
    listing = diff.changes(previous, scope.run, DEFAULT_ALPHA, None, None)

    def cells(row: Record) -> Sequence[object]:
        change, verdict, _, before, after = change_cells(row)
        return len(row["antecedent"]), change, verdict, before, after

    return Listed(
        _brought(scope, listing.rows_with_lists, "antecedent || consequent", listing.order), MOST_ROWS["changes"], cells
    )
