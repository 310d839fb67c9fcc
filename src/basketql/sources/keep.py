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
    aliases = ["basket_id", "item", *lines.carried]
    names = distinct_names(["basket_id", "item", *lines.carried.values()])
    expressions = dict(zip(map(identifier, names), aliases, strict=True))
    select = render("sources/select", relation=relation, expressions=expressions, where=None)
    return source.engine.create("kept", "select", select=select)
