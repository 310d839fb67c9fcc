"""Takes a source through the stages that its options ask for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import partial
from typing import NamedTuple

from basketql.common.errors import InputError, did_you_mean
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation
from basketql.options.source import CATALOG_OPTIONS, RECORD_LAYOUTS, Pick, SourceOptions
from basketql.options.values import names_of
from basketql.read.clean import facts, till
from basketql.read.clean.catalog import Catalog, join_catalog, read_catalog
from basketql.read.clean.outcomes import keep_known_outcomes
from basketql.read.clean.window import keep_window
from basketql.read.column_names import as_typed, find_column, mentions, usual_column
from basketql.read.days import CheckNewest, Window
from basketql.read.lines import Lines, select_lines
from basketql.read.narrowing import narrow_to_newer, narrow_to_window
from basketql.read.readers.open import open_source
from basketql.read.readers.relation import source_errors
from basketql.read.source import Source


class Needs(NamedTuple):
    """What a command asks of the lines, beside their options."""

    all_columns: bool = False
    # Whether baskets without a time are left out, even with no window.
    time: bool = False
    # The items of --then.
    outcomes: Sequence[str] = ()
    check_newest: CheckNewest = lambda day: None
    # Whether the window, spellings and voids are left for the caller, who has earlier lines to settle them with.
    is_raw: bool = False
    # With this, the caller needs no line of an earlier day.
    from_day: date | None = None


@contextmanager
def open_lines(engine: Engine, location: object, options: SourceOptions, needs: Needs) -> Iterator[Lines]:
    """The source is held only while the block runs."""
    catalog = read_catalog(engine.local, location, options) if options.has_catalog else None
    # Where a row is a basket, its place in the file is its id.
    has_row_ids = options.layout not in (None, "lines") or isinstance(location, list | tuple)
    with ExitStack() as stack:
        with engine.local.in_order(has_row_ids):
            source = open_source(stack, engine, location, options)
            stack.enter_context(source_errors(source.description))
            picks, of_catalog, key = _divide_columns(source, catalog)
            lines = select_lines(source, picks, needs.all_columns, partial(_narrow, source, needs))
        if needs.is_raw:
            yield lines
            return
        # The spelling is that of the window's lines, unless a stage before the window needs it.
        is_needed_first = catalog or lines.layout != "lines"
        if is_needed_first:
            _tidy_items(lines)
        products = None
        if catalog:
            lines.relation, products = join_catalog(source, lines.relation, catalog, key or lines.item, of_catalog)
        names = {alias: pick.name for alias, pick in lines.columns.others.items()} | of_catalog
        _tidy_groups(lines, names)
        if needs.outcomes and lines.layout in RECORD_LAYOUTS:
            keep_known_outcomes(lines, needs.outcomes)
        _find_facts(lines, needs)
        if not is_needed_first:
            _tidy_items(lines)
        _clean(lines, names, products)
        yield lines


def _narrow(source: Source, needs: Needs, picks: Mapping[str, Pick]) -> Window | None:
    if needs.from_day:
        narrow_to_newer(source, picks, needs.from_day)
    elif source.options.has_window:
        return narrow_to_window(source, picks, needs.check_newest, is_exact=not needs.is_raw)
    return None


def _divide_columns(source: Source, catalog: Catalog | None) -> tuple[dict[str, Pick], dict[str, str], str | None]:
    """The columns to take from the lines, those to take from the catalog, and the catalog's key."""
    picks = source.options.picks
    if not catalog:
        return picks, {}, None
    of_catalog = {}
    for alias, pick in list(picks.items()):
        if pick.option in CATALOG_OPTIONS and (name := catalog.column(source, pick.name)):
            of_catalog["catalog_item" if alias == "item" else alias] = name
            del picks[alias]
    if not of_catalog:
        own = [name for name in catalog.aliases if not find_column(source.columns, name)]
        words = (word for pick in picks.values() for word in re.findall(r"\w+", pick.name))
        raise InputError(
            f"No option names a column that only {catalog.description} has: {', '.join(own) or 'there is none'}. "
            "Name one with --category, --item-name or --item, or leave out --catalog."
            + next(filter(None, (did_you_mean(word, own) for word in words)), "")
        )
    in_lines, key = catalog.keys(source)
    if in_lines and (source.options.layout or source.default_layout) == "lines":
        picks["item"] = Pick("item", in_lines)
    return picks, of_catalog, key


def _tidy_items(lines: Lines) -> None:
    if till.tidies_items(lines.source):
        lines.relation, lines.respelled_items = till.respell(lines.source, lines.relation)


def _tidy_groups(lines: Lines, names: Mapping[str, str]) -> None:
    """Categories and segments are spelled by people too."""
    lines.categories = {alias: names[alias] for alias in lines.source.options.picks if alias.startswith("category")}
    if till.tidies_items(lines.source):
        for alias in (*lines.categories, *sorted(names.keys() & {"segment", "catalog_item"})):
            lines.relation, _ = till.respell(lines.source, lines.relation, alias)


def _find_facts(lines: Lines, needs: Needs) -> None:
    source, picks = lines.source, lines.columns.others
    if picks.keys() & {"time", "customer", "segment"}:
        table = facts.find_facts(source, lines.relation, picks)
        lines.facts = table
        if "time" in picks and lines.window == Window():
            keep_window(lines, table, needs.time, needs.check_newest)
        facts.check_agreement(source, lines.facts, picks)
        is_missing = "segment" in picks and not source.engine.count(lines.facts, "segment <> '(none)'", most=1)
        if is_missing and lines.facts.rows:
            raise InputError(f"--by {picks['segment'].name} has no value for any basket of {source.description}.")


def _clean(lines: Lines, names: Mapping[str, str], products: Table | None) -> None:
    source, engine, picks = lines.source, lines.source.engine, lines.columns.others
    if "item_name" in names and "catalog_item" not in names:
        lines.labels = till.label_items(engine, lines.relation)
    if "quantity" in picks:
        lines.relation, lines.unsold = till.keep_sold(source, lines.relation, picks["quantity"])
    elif lines.layout == "lines":
        lines.warnings.extend(_unused_quantity(source))
    if products or lines.categories:
        columns = [*lines.categories, *(names.keys() & {"catalog_item"})]
        lines.uncatalogued_items, lines.uncategorized_items = engine.row(
            "read/clean/uncategorized", lines=lines.relation, columns=columns, has_catalog=bool(products)
        )
    if "catalog_item" in names:
        values = {"products": products, "suffix": f" [{lines.item}]"}
        lines.relation = relation("read/clean/as_catalog_items", lines=lines.relation, **values)
        lines.columns = lines.columns._replace(items=[names["catalog_item"]])
        lines.labels = till.label_items(engine, lines.relation) if "item_name" in names else None
    excluded = names_of(source.options.exclude_item)
    if lines.layout in RECORD_LAYOUTS:
        excluded = [name for name in excluded if not find_column(source.columns, name)]
    if excluded:
        lines.relation, lines.excluded, warnings = till.exclude(source, lines.relation, excluded, lines.labels)
        lines.warnings += warnings
    if "value" in picks:
        value = till.as_amount(source, lines.relation, picks["value"])
        lines.relation = f"(SELECT * REPLACE ({value} AS value) FROM {lines.relation})"


def _unused_quantity(source: Source) -> Iterator[str]:
    column = usual_column(source.columns, "quantity")
    sql = f"{source.options.where or ''} {source.options.query or ''}"
    if column and not mentions(sql, column) and source.has_negatives(column):
        yield (
            f'"{column}" has negative values, and those lines count as sales. '
            f"Add --quantity {as_typed(column)} to let voids cancel and leave returns out."
        )
