"""With attributes, a record that lacks the outcome that --then names says nothing about it, and is left out."""

from collections.abc import Sequence

from basketql.errors import InputError
from basketql.sources.lines import Lines
from basketql.templates import relation


def keep_known_outcomes(lines: Lines, names: Sequence[str]) -> None:
    engine = lines.source.engine
    items = engine.create("attribute_items", "layouts/column_items", lines=lines.relation, columns=lines.columns.items)
    matches = " UNION ALL ".join(relation("match_items", items=items, name=name) for name in names)
    # In a column with one value, such as a tick, an empty cell does mean no.
    outcomes = [name for (name,) in engine.rows("layouts/outcomes", items=items, matches=matches)]
    if not outcomes:
        return
    known = engine.create("known", "layouts/known_outcomes", lines=lines.relation, items=items, outcomes=outcomes)
    if not known.rows:
        raise InputError(f"No record of {lines.source.description} has a value in each of {', '.join(outcomes)}.")
    unknown = f"{lines.relation} ANTI JOIN {known} USING (basket_id)"
    [(lines.without_outcome, lines.records_without_outcome)] = engine.run(
        f"SELECT count(basket_id), count(DISTINCT basket_id) FROM {unknown}"
    )
    if records := lines.records_without_outcome:
        lines.relation = f"(SELECT * FROM {lines.relation} WHERE basket_id IS NULL OR basket_id IN (FROM {known}))"
        lines.warnings.append(f"{records:,} records have no value in {' or '.join(outcomes)}, and are left out.")
