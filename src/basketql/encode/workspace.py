"""Takes a command's source as far as baskets, and sums up what was read."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from basketql.common.errors import InputError
from basketql.common.progress import Progress, Step, logged
from basketql.common.results import SourceSummary
from basketql.common.wording import counted
from basketql.db.databases import Location
from basketql.db.duckdb_engine import open_engine
from basketql.db.engine import Engine
from basketql.db.session import ShowSql
from basketql.encode.baskets import Baskets, encode
from basketql.encode.details import Facts, add_facts, add_line_details
from basketql.options.settings import Resources, Settings
from basketql.options.source import SourceOptions
from basketql.options.values import names_of
from basketql.read.clean.ids import check_ids, check_items_are_single
from basketql.read.clean.till import tidies_items
from basketql.read.column_names import usual_column
from basketql.read.layout.hints import spelled
from basketql.read.lines import Lines
from basketql.read.pipeline import Needs, open_lines
from basketql.store.store import resolve_db
lazy from basketql.db.spark_engine import on_spark

# A path, a pattern, a URL, a DuckDB connection, a frame, or a list of baskets.
SourceLike = Any


class Workspace(NamedTuple):
    engine: Engine
    source: SourceLike
    options: SourceOptions
    db: Location
    progress: Progress
    # Where --table is looked up when no source is named.
    default_source: Location | None

    @contextmanager
    def lines(self, needs: Needs) -> Iterator[Lines]:
        if self.source is None and self.options.table is None and self.options.query is None:
            raise InputError("Name the order lines: a file, or --table for a table in --db.")
        self.progress(Step("Baskets", "reading lines"))
        location = self.default_source if self.source is None else self.source
        with open_lines(self.engine, location, self.options, needs) as lines:
            yield lines

    def read(
        self, settings: Settings, check_newest: Callable[[date | None], None] = lambda day: None
    ) -> tuple[Baskets, SourceSummary]:
        engine = self.engine
        needs = Needs(False, settings.holdout_from is not None, names_of(settings.then), check_newest)
        with self.lines(needs) as lines:
            plain = encode(engine, lines.relation, lines.labels, settings.max_basket_size)
            if plain.large_baskets and not plain.basket_count:
                raise InputError(
                    f"--max-basket-size {settings.max_basket_size} leaves out every basket "
                    f"of {lines.source.description}."
                )
            check_not_empty(lines, plain.lines.read, plain.basket_count, plain.item_counts.rows)
            if plain.item_with_rows and lines.source.is_typed_by_hand:
                raise InputError(
                    f"{lines.source.description} seems to have a quote that is not closed: an item holds whole rows, "
                    f"{plain.item_with_rows[:60]!r}. If it is meant to, add --exact-items."
                )
            if plain.lines.without_basket:
                check_ids(lines)
            if plain.lines.read == plain.basket_count:
                check_items_are_single(lines, engine.local, plain.dictionary)
            names = tuple(name for name in ("time", "customer", "segment") if name in lines.columns.others)
            facts, has_value = Facts(lines.facts, names), "value" in lines.columns.others
            baskets = add_line_details(plain, lines.relation, lines.categories, facts, has_value)
        lines.warnings.extend(_empty_details(baskets, facts))
        baskets = add_facts(baskets._replace(are_records=lines.layout == "attributes"), facts, settings)
        times = engine.row("encode/times", baskets=baskets.relation) if "time" in facts.names else (None, None)
        summary = _summarize(lines, baskets, *times)
        self.report_baskets(summary.basket_count, summary.lines.read)
        return baskets, summary

    def report_baskets(self, baskets: int, lines: int) -> None:
        self.progress(Step("Baskets", f"{counted(baskets, 'basket')} from {counted(lines, 'line')}", done=True))


@contextmanager
def open_workspace(
    source: SourceLike,
    options: SourceOptions,
    db: Location | None,
    resources: Resources,
    show_sql: bool | ShowSql,
    progress: Progress | None,
    spark: Any = None,
    publishes_to_spark: bool = False,
) -> Iterator[Workspace]:
    db = resolve_db(db)
    with open_engine_on(spark, resources, show_sql, publishes_to_spark or options.table is not None) as engine:
        yield Workspace(engine, source, options, db, logged(progress), db if spark is None else None)


@contextmanager
def open_engine_on(
    spark: Any, resources: Resources, show_sql: bool | ShowSql, uses_metastore: bool
) -> Iterator[Engine]:
    with open_engine(resources.memory_bytes, resources.threads, resources.temp_dir, sql_printer(show_sql)) as engine:
        if spark is None:
            yield engine
            return
        with on_spark(engine, spark, uses_metastore) as distributed:
            yield distributed


def check_not_empty(lines: Lines, line_count: int, basket_count: int, item_count: int) -> None:
    source, options = lines.source.description, lines.source.options
    if not basket_count and lines.unsold.baskets:
        raise InputError(
            f"--quantity leaves every basket of {source} empty: no item's quantities add up to more than 0."
        )
    if not line_count:
        raise InputError(f"There are no rows in {source}{' that pass --where' if options.where else ''}.")
    if not basket_count:
        raise InputError(f'No line of {source} has a basket id in "{lines.basket}".')
    if not item_count:
        raise InputError(
            f'No line of {source} has an item in "{lines.item}"{" that is not excluded" * bool(lines.excluded)}.'
        )


def _empty_details(baskets: Baskets, facts: Facts) -> Iterator[str]:
    if baskets.values and not baskets.engine.count(baskets.values, "value <> 0", most=1):
        yield "--value is 0 or missing on every line, so no rule has any revenue."
    if "customer" in facts.names and not baskets.engine.count(facts.table, "customer IS NOT NULL", most=1):
        yield "--customer is missing on every line, so no rule has any customer."


def _summarize(lines: Lines, baskets: Baskets, first_time: str | None, last_time: str | None) -> SourceSummary:
    window = lines.window
    left_out = {name: getattr(lines.unsold, name) for name in ("voided", "returned", "without_quantity")}
    left_out |= {"outside_window": window.outside, "without_time": window.without_time}
    left_out["without_outcome"] = lines.without_outcome
    read, without_item = baskets.lines.read + sum(left_out.values()), baskets.lines.without_item - lines.excluded
    warnings = list(lines.warnings)
    if baskets.case_variants and not lines.source.options.exact_items:
        verb = f"{len(baskets.case_variants):,} items differ"
        example = " and ".join(f'"{item}"' for item in baskets.case_variants[:2])
        remedy = "--fold-case" if lines.source.takes_every_option else spelled({"item": f"lower({lines.item})"})
        warnings.append(f"{verb} from another only in letter case, like {example}. To merge them, add {remedy}.")
    return SourceSummary(
        source=lines.source.description,
        layout=lines.layout,
        basket=lines.basket,
        item=lines.item,
        basket_count=baskets.basket_count,
        item_count=baskets.item_counts.rows,
        are_items_tidied=tidies_items(lines.source),
        respelled_items=lines.respelled_items,
        case_variants=len(baskets.case_variants),
        large_baskets=baskets.large_baskets,
        return_baskets=lines.unsold.baskets,
        holdout_basket_count=baskets.held_out_count,
        future_baskets=window.future_baskets,
        records_without_outcome=lines.records_without_outcome,
        uncatalogued_items=lines.uncatalogued_items,
        uncategorized_items=lines.uncategorized_items,
        since=str(window.since) if window.since else None,
        until=str(window.until) if window.until else None,
        first_time=first_time,
        last_time=last_time,
        unused_customer_column=_unused_customer_column(lines),
        lines=replace(baskets.lines, read=read, without_item=without_item, excluded=lines.excluded, **left_out),
        warnings=warn(warnings),
    )


def _unused_customer_column(lines: Lines) -> str | None:
    if "customer" in lines.columns.others or lines.layout != "lines" or not lines.source.takes_every_option:
        return None
    column = usual_column(lines.source.columns, "customer")
    return None if [column] in (lines.columns.basket, lines.columns.items) else column


def warn(warnings: list[str]) -> list[str]:
    """Python prints these on standard error, unless the caller has set up logging."""
    for warning in warnings:
        logging.getLogger("basketql").warning(warning)
    return warnings


def sql_printer(show_sql: bool | ShowSql) -> ShowSql | None:
    if callable(show_sql):
        return show_sql
    return (lambda sql: print(f"{sql.rstrip(';')};\n", file=sys.stderr)) if show_sql else None
