"""Stages between encoding and mining, each for one option: categories, values, segments and held-out baskets."""

from collections.abc import Mapping
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.db.duckdb_engine import Engine, Table
from basketql.db.templates import relation
from basketql.encode.baskets import Encoded, basket_batches, narrowed
from basketql.options.settings import Settings

# A category that has less than this share of an item's lines, and owes it less than this share of its own, is a slip.
_STRAY_SHARE = 0.05


class Facts(NamedTuple):
    """What holds for each basket as a whole. `names` are among time, customer and segment."""

    table: Table | None = None
    names: tuple[str, ...] = ()


def add_line_details(
    engine: Engine, encoded: Encoded, lines: str, categories: Mapping[str, str], facts: Facts, has_value: bool
) -> Encoded:
    """`categories` has the names of the lines' category columns, by their aliases. Baskets get those as items."""
    members = None
    item_catalog = encoded.catalog
    if categories:
        rows = engine.create("category_rows", "encode/category_rows", lines=lines, categories=categories)
        codes = engine.create("codes", "encode/category_codes", rows=rows, catalog=item_catalog, labels=encoded.labels)
        members = engine.create("members", "encode/category_members", rows=rows, codes=codes, categories=categories)
        encoded = encoded._replace(
            catalog=engine.create("catalog", "db/select", select=f"SELECT code, item FROM {codes}"),
            labels=f"(SELECT item AS item_key, label FROM {codes})",
            last_item_code=item_catalog.rows,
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
    values = {"lines": lines, "members": members, "catalog": item_catalog, "categories": categories}
    coded_lines = relation("encode/coded_lines", **values, has_value=has_value)
    if categories:
        batches = basket_batches(engine, encoded.lines.read * (len(categories) + 1))
        *_, baskets = engine.create_in_batches(
            "baskets", "encode/with_categories", batches, baskets=encoded.baskets, coded_lines=coded_lines
        )
        encoded = narrowed(engine, encoded, str(baskets))
    if has_value:
        encoded = encoded._replace(values=engine.create("line_values", "encode/values", coded_lines=coded_lines))
    return encoded


def add_facts(engine: Engine, encoded: Encoded, facts: Facts, settings: Settings) -> Encoded:
    if not facts.table and not settings.holdout and not settings.folds:
        return encoded
    names = (
        engine.create("segment_names", "encode/segment_names", facts=facts.table) if "segment" in facts.names else None
    )
    values = {"facts": facts, "segment_names": names, "settings": settings, "seed": settings.seed}
    baskets = engine.create("described_baskets", "encode/with_facts", baskets=encoded.baskets, **values)
    encoded = encoded._replace(baskets=str(baskets), segment_names=names, has_customers="customer" in facts.names)
    if not settings.holds_out:
        return encoded
    training = narrowed(engine, encoded, f"(SELECT * FROM {baskets} WHERE part = 0)")
    if training.basket_count in (0, baskets.rows):
        option = f"--holdout {settings.holdout}" if settings.holdout else f"--holdout-from {settings.holdout_from}"
        span = ""
        if settings.holdout_from:
            span = " They run from {} to {}.".format(
                *engine.run(f"SELECT min(time)::DATE, max(time)::DATE FROM {baskets}")[0]
            )
        raise InputError(
            f"{option} holds out {'no' if training.basket_count else 'every'} basket of {baskets.rows:,}.{span}"
        )
    return training._replace(
        held_out=f"(SELECT * FROM {baskets} WHERE part = 1)", held_out_count=baskets.rows - training.basket_count
    )
