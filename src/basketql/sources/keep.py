"""The lines with all their columns, as `load` keeps them."""

from basketql.engines.duckdb_engine import Table
from basketql.quoting import identifier
from basketql.sources.cell_types import with_sure_types
from basketql.sources.lines import Lines
from basketql.sources.names import distinct_names
from basketql.templates import render


def keep_lines(lines: Lines) -> Table:
    source, relation = lines.source, lines.relation
    if source.is_text:
        relation = with_sure_types(source, relation, lines.carried)
    # What --item-name and --category took from a catalog is kept too.
    picks = {
        alias: pick.name for alias, pick in source.options.picks.items() if alias not in ("item", *lines.columns.others)
    }
    aliases = ["basket_id", "item", *lines.carried, *picks]
    names = distinct_names(["basket_id", "item", *lines.carried.values(), *picks.values()])
    expressions = dict(zip(map(identifier, names), aliases, strict=True))
    select = render("sources/select", relation=relation, expressions=expressions, where=None)
    return source.engine.create("kept", "select", select=select)
