"""What holds for a basket as a whole: its time, its customer and its segment."""

from collections.abc import Mapping
from contextlib import suppress

from basketql.common.errors import InputError
from basketql.db.engine import Table
from basketql.options.source import Pick
from basketql.read.source import Source
from basketql.read.text.cell_types import Column, sure_of


def as_time(source: Source, lines: str, alias: str, name: str) -> str:
    kind = source.engine.columns(lines)[alias]
    if kind == "TIMESTAMP WITH TIME ZONE":
        return source.engine.dialect.in_utc.format(alias)
    if kind.startswith(("DATE", "TIMESTAMP")):
        return f"{alias}::{source.engine.dialect.timestamp}"
    if not source.takes_every_option:
        raise InputError(f'"{name}" of {source.description} is a {kind}, not a date or a time.')
    return text_as_date(source, lines, alias, name) + "::TIMESTAMP"


def text_as_date(source: Source, lines: str, alias: str, name: str) -> str:
    """SQL for a date, or for a time where the text has one."""
    column = Column(source, f"(SELECT {alias}::VARCHAR AS {alias} FROM {lines})", alias, name)
    return sure_of(column.as_date(is_sure=True)).of(f"trim({alias}::VARCHAR)")


def find_facts(source: Source, lines: str, columns: Mapping[str, Pick]) -> Table:
    """`columns` may have time, customer and segment, and the clock that the segment is made from."""
    engine = source.engine
    time = as_time(source, lines, "time", columns["time"].name) if "time" in columns else None
    values = {"lines": lines, "time": time, "has_customer": "customer" in columns, "has_segment": "segment" in columns}
    facts = engine.create("facts", "read/clean/facts", **values)
    if "clock" in columns and engine.rows("read/clean/disagreement", facts=facts, fact="segment"):
        # A basket that runs past midnight is in the day of its first line. Any other text is no clock.
        with suppress(InputError):
            clock = as_time(source, lines, "clock", columns["clock"].name)
            facts = engine.create("facts", "read/clean/earliest_segments", facts=facts, clock=clock, **values)
    return facts


def check_agreement(source: Source, facts: Table, columns: Mapping[str, Pick]) -> None:
    for fact in sorted(columns.keys() & {"customer", "segment"}):
        rows = source.engine.rows("read/clean/disagreement", facts=facts, fact=fact)
        for basket, one, other, count in rows:
            more = f" So do {count - 1:,} more." if count > 1 else ""
            raise InputError(
                f'The lines of basket "{basket}" disagree on --{columns[fact].option} {columns[fact].name}: '
                f'"{one}" and "{other}".{more} '
                f"If ids repeat from one {fact} to the next, add its column with another --basket."
            )
