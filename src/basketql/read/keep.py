"""The lines with all their columns, as `load` keeps them."""

from basketql.db.quoting import identifier
from basketql.db.templates import relation
from basketql.read.column_names import distinct_names
from basketql.read.lines import Lines
from basketql.read.text.cell_types import with_sure_types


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
    return relation("db/select_columns", relation=rows, expressions=expressions, where=None)
