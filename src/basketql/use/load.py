"""Keeps a source as a table of lines, with all its columns."""

from collections.abc import Mapping
from dataclasses import dataclass

from basketql.db.background import Background
from basketql.db.quoting import identifier
from basketql.db.session import Row
from basketql.db.templates import relation, render
from basketql.encode.workspace import Workspace, check_not_empty, warn
from basketql.read.clean.ids import check_ids, check_items_are_single
from basketql.read.column_names import distinct_names
from basketql.read.lines import Lines
from basketql.read.pipeline import Needs
from basketql.read.readers.relation import Relation
from basketql.read.text.cell_types import with_sure_types
from basketql.store.schema import RunSql
from basketql.store.user_tables import UserTable

_MOST_BITS = 2**28


@dataclass(frozen=True)
class Loaded:
    """A source that is now a table of lines."""

    source: str
    table: str
    columns: list[str]
    line_count: int
    basket_count: int
    item_count: int
    # Lines that --quantity left out, and those whose item --exclude-item emptied.
    unsold_lines: int
    excluded_lines: int
    warnings: list[str]
    # With --incremental: the lines that took the place of those from a day on. Without a day, they are all.
    new_line_count: int | None = None
    replaced_from: str | None = None


def load_lines(work: Workspace, schema: str, into: str, replace: bool) -> Loaded:
    engine = work.engine.local
    target = UserTable(engine, work.db, schema, into, replace)
    target.check()
    with work.lines(Needs(all_columns=True)) as lines:
        table = with_all_columns(lines)
        # A DuckDB source may be the file that is to be written, and is let go first.
        if isinstance(lines.source, Relation):
            table = str(engine.copy("kept", table))
    line_count = check_lines(lines, table)
    columns = list(engine.columns(table))
    with Background(engine) as background:
        counts = background.start(lambda beside: count_distinct(beside.run, table))
        target.write(table, work.progress)
    basket_count, item_count = counts.result()
    work.report_baskets(basket_count, line_count)
    return Loaded(
        source=lines.source.description,
        table=into,
        columns=columns,
        line_count=line_count,
        basket_count=basket_count,
        item_count=item_count,
        unsold_lines=sum(lines.unsold[:3]),
        excluded_lines=lines.excluded,
        warnings=warn(lines.warnings),
    )


def count_distinct(run: RunSql, lines: str) -> Row:
    """The baskets and the items."""
    ranges = {}
    for name, kind, *_ in run(f"DESCRIBE SELECT basket_id, item FROM {lines}"):
        [(low, high)] = run(f"SELECT min({name}), max({name}) FROM {lines}") if "INT" in kind else [(None, None)]
        ranges[name] = (low, high) if low is not None and high - low < _MOST_BITS else None
    return run(render("use/load_counts", lines=lines, ranges=ranges))[0]


def check_lines(lines: Lines, table: str) -> int:
    """Refuse what `mine` would. Returns the number of lines."""
    engine = lines.source.engine
    line_count, has_basket, has_item, lacks_basket, may_be_single = engine.row("use/load_checks", lines=table)
    check_not_empty(lines, line_count, has_basket, has_item)
    lines.relation = table
    if lacks_basket:
        check_ids(lines)
    if may_be_single and count_distinct(engine.run, table)[0] == line_count:
        check_items_are_single(lines, engine, table)
    return int(line_count)


def with_all_columns(lines: Lines, typed: Mapping[str, str] = {}) -> str:
    """`typed` has SQL that takes the place of some of the source's columns, by their names."""
    source, rows = lines.source, lines.relation
    if source.is_text:
        rows = with_sure_types(source, rows, lines.carried)
    # What --item-name and --category took from a catalog is kept too.
    picks = {
        alias: pick.name for alias, pick in source.options.picks.items() if alias not in ("item", *lines.columns.others)
    }
    aliases = ["basket_id", "item", *lines.carried, *picks]
    names = distinct_names(["basket_id", "item", *lines.carried.values(), *picks.values()])
    values = [typed.get(lines.carried.get(alias, ""), alias) for alias in aliases]
    expressions = dict(zip(map(identifier, names), values, strict=True))
    return relation("db/select_columns", relation=rows, expressions=expressions, where=None)
