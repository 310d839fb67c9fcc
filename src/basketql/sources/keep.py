"""The lines with all their columns, as `load` keeps them."""

from basketql.quoting import identifier
from basketql.sources.cell_types import with_sure_types
from basketql.sources.lines import Lines
from basketql.sources.names import distinct_names
from basketql.templates import relation


def keep_lines(lines: Lines) -> str:
    source, rows = lines.source, lines.relation
    if source.is_text:
        rows = with_sure_types(source, rows, lines.carried)
    # What --item-name and --category took from a catalog is kept too.
    picks = {
        alias: pick.name for alias, pick in source.options.picks.items() if alias not in ("item", *lines.columns.others)
    }
    aliases = ["basket_id", "item", *lines.carried, *picks]
    names = distinct_names(["basket_id", "item", *lines.carried.values(), *picks.values()])
    expressions = dict(zip(map(identifier, names), aliases, strict=True))
    return relation("sources/select", relation=rows, expressions=expressions, where=None)
