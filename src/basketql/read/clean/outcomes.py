"""A record that has no value for the outcome that --then names says nothing about it, and is left out."""

from collections.abc import Sequence

from basketql.common.errors import InputError
from basketql.db.engine import Table, where
from basketql.db.templates import relation
from basketql.read.lines import Lines


def keep_known_outcomes(lines: Lines, names: Sequence[str]) -> None:
    """In a column with one value, such as a tick, an empty cell does mean no."""
    engine, is_onehot = lines.source.engine, lines.layout == "onehot"
    values = {"lines": lines.relation, "rows": lines.rows, "columns": lines.columns.items}
    items = engine.create("record_items", "read/clean/column_items", **values, is_onehot=is_onehot)
    named = " UNION ALL ".join(relation("options/match_items", items=items, name=name) for name in names)
    known_cells = engine.create(
        "outcomes", "read/clean/outcomes", **values, items=items, named=named, is_onehot=is_onehot
    )
    if outcomes := sorted(name for (name,) in engine.rows("db/distinct", value="outcome", rows=known_cells)):
        _keep_complete(lines, known_cells, outcomes)


def _keep_complete(lines: Lines, known_cells: Table, outcomes: Sequence[str]) -> None:
    engine = lines.source.engine
    known = engine.create("known", "read/clean/complete_records", cells=known_cells, outcomes=len(outcomes))
    if not known.rows:
        raise InputError(f"No record of {lines.source.description} has a value in each of {', '.join(outcomes)}.")
    left_out = engine.row("read/clean/incomplete_records", lines=lines.relation, complete=known)
    lines.without_outcome, lines.records_without_outcome = left_out
    if records := lines.records_without_outcome:
        lines.relation = where(lines.relation, f"basket_id IS NULL OR basket_id IN (FROM {known})")
        lines.warnings.append(f"{records:,} records have no value in {' or '.join(outcomes)}, and are left out.")
