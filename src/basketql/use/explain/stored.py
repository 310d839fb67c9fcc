"""The stored counts of one rule and its subsets."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from basketql.db.templates import render
from basketql.store import views
from basketql.store.finder import Run
from basketql.store.tables import DETAILS
from basketql.use.absence import was_searched
from basketql.use.explain.explanation import Sides, Tally
from basketql.use.listings import Reader
from basketql.use.sentences import absent_count


def stored_tallies(
    reader: Reader, run: Run, sides: Sides, keys: Sequence[str], segment: str | None
) -> tuple[dict[str | None, Tally], dict[str, Any]]:
    """The tallies by segment, of which the pooled baskets are None, and the details that the rule has in `segment`."""
    session, segments = reader.store.session, views.segments.c
    sizes = sa.select(*segments["segment", "basket_count", "min_count"]).where(segments.run_id == run.run_id)
    is_bounded = {is_pooled: was_searched(reader.store, run, keys, is_pooled) for is_pooled in (True, False)}
    counts: dict[str | None, dict[int, int]] = {}
    tallies = {
        name: Tally(baskets, counts.setdefault(name, {}), absent_count(least if is_bounded[name is None] else None))
        for name, baskets, least in [(None, run.basket_count, run.min_count), *session.run(reader.sql(sizes))]
    }
    values = {"schema": reader.store.schema, "run_id": run.run_id, "keys": keys}
    both, left, right = sides.bits
    ids = {}
    for name, bits, count, itemset_id in session.run(render("use/explain/stored", **values, consequent_bits=right)):
        counts[name][bits], ids[name, bits] = count, itemset_id
    if len(keys) == 2:
        counts[None].update((both, count) for (count,) in session.run(render("use/explain/stored_pair", **values)))
    if (segment, both) not in ids or not ids.keys() >= {(segment, left), (segment, right)}:
        return tallies, {}
    rule = views.rule_rows.c
    rule_id = ids[segment, left] * views.RULE_ID_FACTOR + ids[segment, right]
    rows = session.run(
        reader.sql(sa.select(*rule[tuple(DETAILS)]).where(rule.run_id == run.run_id, rule.rule_id == rule_id))
    )
    return tallies, {name: value for row in rows for name, value in zip(DETAILS, row, strict=True) if value is not None}
