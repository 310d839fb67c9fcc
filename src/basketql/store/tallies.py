"""The stored counts of one rule and its subsets."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from basketql.explanation import Sides, Tally
from basketql.store import views
from basketql.store.finder import Run
from basketql.store.queries import Reader
from basketql.store.tables import DETAILS
from basketql.templates import render


def stored_tallies(
    reader: Reader, run: Run, sides: Sides, keys: Sequence[str], segment: str | None
) -> tuple[dict[str | None, Tally], dict[str, Any]]:
    """The tallies by segment, of which the pooled baskets are None, and the details that the rule has in `segment`."""
    session, segments = reader.store.session, views.segments.c
    sizes = sa.select(*segments["segment", "basket_count", "min_count"]).where(segments.run_id == run.run_id)
    is_too_long = len(keys) > (run.settings.get("max_length") or len(keys))
    # A value and its category are in no itemset together, however common they are.
    is_open = run.is_targeted or is_too_long or bool(run.settings.get("category"))
    counts: dict[str | None, dict[int, int]] = {}
    tallies = {
        name: Tally(baskets, counts.setdefault(name, {}), "unknown" if is_open else f"fewer than {least:,}")
        for name, baskets, least in [(None, run.basket_count, run.min_count), *session.run(reader.sql(sizes))]
    }
    values = {"schema": reader.store.schema, "run_id": run.run_id, "keys": keys}
    both, left, right = sides.bits
    ids = {}
    for name, bits, count, itemset_id in session.run(render("explain/stored", **values, consequent_bits=right)):
        counts[name][bits], ids[name, bits] = count, itemset_id
    if len(keys) == 2:
        counts[None].update((both, count) for (count,) in session.run(render("explain/stored_pair", **values)))
    if (segment, both) not in ids or not ids.keys() >= {(segment, left), (segment, right)}:
        return tallies, {}
    rule = views.rule_rows.c
    rule_id = ids[segment, left] * views.RULE_ID_FACTOR + ids[segment, right]
    rows = session.run(
        reader.sql(sa.select(*rule[tuple(DETAILS)]).where(rule.run_id == run.run_id, rule.rule_id == rule_id))
    )
    return tallies, {name: value for row in rows for name, value in zip(DETAILS, row, strict=True) if value is not None}
