"""Lets an option name a field inside a column of records, as in --item line_items.sku."""

from basketql.common.errors import InputError
from basketql.db.quoting import identifier, literal
from basketql.db.session import Session
from basketql.options.source import SourceOptions
from basketql.read.column_names import find_column, listed


def fields_of(session: Session, rows: str, value: str) -> list[str]:
    """Those of a record, or of the records in a list."""
    [kind] = session.columns(f"(SELECT {value} FROM {rows})").values()
    if not kind.startswith("STRUCT"):
        return []
    inner = f"{value}[1]" if kind.endswith("]") else value
    return list(session.columns(f"(SELECT unnest({inner}) FROM {rows})"))


def with_fields(session: Session, rows: str, options: SourceOptions, description: str) -> str:
    """The rows with a column for each path that an option names. As lines, a list on that path has a row per record."""
    columns = session.columns(rows)
    spread: dict[str, str] = {}
    for path in dict.fromkeys(options.named_columns):
        first, *steps = path.split(".")
        column = find_column(columns, first)
        if find_column(columns, path) or not column or not columns[column].startswith("STRUCT") or not steps:
            continue
        if not all(step.replace(" ", "").replace("-", "").isidentifier() for step in steps):
            continue
        value = identifier(column)
        for step in steps:
            value = spread.get(value, value)
            fields = fields_of(session, rows, value)
            if not (field := find_column(fields, step)):
                raise InputError(
                    f'{description} has no field "{step}" in "{path}". There are: {listed(fields) or "none"}.'
                )
            [kind] = session.columns(f"(SELECT {value} FROM {rows})").values()
            if kind.endswith("]") and options.layout == "baskets":
                value = f"list_transform({value}, lambda record: record[{literal(field)}])"
                continue
            if kind.endswith("]"):
                # A basket without records keeps one row. SQL in other options sees a top list as its record too.
                records = f"unnest(CASE WHEN len({value}) > 0 THEN {value} ELSE [NULL] END)"
                if value == identifier(column):
                    rows = f"(SELECT * REPLACE ({records} AS {value}) FROM {rows})"
                else:
                    value = spread.setdefault(value, f"__records_{len(spread)}")
                    rows = f"(SELECT *, {records} AS {value} FROM {rows})"
            value = f"{value}[{literal(field)}]"
        rows = f"(SELECT *, {value} AS {identifier(path)} FROM {rows})"
    return f"(SELECT * EXCLUDE ({', '.join(spread.values())}) FROM {rows})" if spread else rows
