"""Stages between encoding and mining, each for one option: categories, values, segments and held-out baskets."""

from collections.abc import Mapping
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.db.engine import Table, numbered_batches, where
from basketql.db.templates import relation
from basketql.encode.baskets import BYTES_PER_LINE, Baskets
from basketql.options.settings import Settings

# A category that has less than this share of an item's lines, and owes it less than this share of its own, is a slip.
_STRAY_SHARE = 0.05


class Facts(NamedTuple):
    """What holds for each basket as a whole. `names` are among time, customer and segment."""

    table: Table | None = None
    names: tuple[str, ...] = ()


def add_line_details(
    baskets: Baskets, lines: str, categories: Mapping[str, str], facts: Facts, has_value: bool
) -> Baskets:
    """`categories` has the names of the lines' category columns, by their aliases. Baskets get those as items."""
    members = None
    engine, items = baskets.engine, baskets.dictionary
    if categories:
        rows = engine.create("category_rows", "encode/category_rows", lines=lines, categories=categories)
        codes = engine.create("codes", "encode/category_codes", rows=rows, dictionary=items, labels=baskets.labels)
        members = engine.create("members", "encode/category_members", rows=rows, codes=codes, categories=categories)
        baskets = baskets._replace(
            dictionary=engine.copy("dictionary", f"(SELECT code, item FROM {codes})"),
            labels=f"(SELECT item AS item_key, label FROM {codes})",
            last_item_code=items.rows,
            ancestors=engine.create(
                "ancestors",
                "encode/ancestors",
                lines=lines,
                members=members,
                categories=categories,
                facts=facts.table if "segment" in facts.names else None,
                stray_share=_STRAY_SHARE,
            ),
        )
    values = {"lines": lines, "members": members, "dictionary": items, "categories": categories}
    coded_lines = relation("encode/coded_lines", **values, has_value=has_value)
    if categories:
        batches = numbered_batches(engine.batches_for(baskets.lines.read * (len(categories) + 1) * BYTES_PER_LINE))
        *_, with_categories = engine.create_in_batches(
            "baskets", "encode/with_categories", batches, baskets=baskets.relation, coded_lines=coded_lines
        )
        baskets = baskets.recounted(with_categories)
    if has_value:
        baskets = baskets._replace(values=engine.create("line_values", "encode/values", coded_lines=coded_lines))
    return baskets


def add_facts(baskets: Baskets, facts: Facts, settings: Settings) -> Baskets:
    if not facts.table and not settings.holdout and not settings.folds:
        return baskets
    engine, names = baskets.engine, None
    if "segment" in facts.names:
        segments = engine.gather("db/distinct", value="segment", rows=facts.table)
        names = engine.local.create("segment_names", "encode/segment_names", segments=segments)
    values = {"facts": facts, "segment_names": names and engine.send(names), "settings": settings}
    table = engine.create("described_baskets", "encode/with_facts", baskets=baskets.relation, **values)
    baskets = baskets._replace(relation=str(table), segment_names=names, has_customers="customer" in facts.names)
    if not settings.holds_out:
        return baskets
    training = baskets.recounted(where(table, "part = 0"))
    if training.basket_count in (0, table.rows):
        option = f"--holdout {settings.holdout}" if settings.holdout else f"--holdout-from {settings.holdout_from}"
        span = ""
        if settings.holdout_from:
            span = " They run from {:.10} to {:.10}.".format(*engine.row("encode/times", baskets=table))
        raise InputError(
            f"{option} holds out {'no' if training.basket_count else 'every'} basket of {table.rows:,}.{span}"
        )
    return training._replace(held_out=where(table, "part = 1"), held_out_count=table.rows - training.basket_count)
