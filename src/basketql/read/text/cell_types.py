"""Finds the numbers and dates in columns of text, as people spell them, and never guesses between two readings."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.db.engine import where
from basketql.db.quoting import identifier
from basketql.db.templates import render
from basketql.read.readers.relation import source_errors
from basketql.read.source import Source

# On the shape of a cell, in which every digit is 0 and every letter but T and Z is a.
_DATE_SHAPE = re.compile(
    r"(0{4}|00?|a{3,9})([-/. ]+)(00?|a{3,9})([-/., ]+)(0{4}|00?)"
    r"(?:([ T,]+)00?:00(:00(\.0+)?)?( ?aa)?(Z| ?[+-]00(?::?00)?| aaa)?)?"
)
_MOST_SHAPES = 200


class CellType(NamedTuple):
    """`cast` is SQL over a cell called `cell`. `doubt` is the message for a column that can be read in two ways."""

    name: str
    cast: str
    merges_cells: bool = False
    doubt: str | None = None

    @property
    def is_number(self) -> bool:
        return self.name in ("BIGINT", "DOUBLE")

    def of(self, column: str) -> str:
        return re.sub(r"\bcell\b", lambda _: column, self.cast)


class Column:
    """A column of text in a relation. `label` is its name in messages."""

    def __init__(self, source: Source, relation: str, name: str, label: str) -> None:
        self.source = source
        self.label = f'"{label}" of {source.description}'
        self.all_cells = source.engine.create(
            "distinct_cells", "read/text/distinct_cells", relation=relation, name=name
        )
        # Among numbers or dates, the likes of NA are empty cells.
        self.cells = source.engine.copy("known_cells", where(self.all_cells, "NOT is_missing"))

    def as_number(self, is_sure: bool = False) -> CellType | None:
        """With `is_sure`, the column is known to hold numbers: 007 is then 7, and any other text is an error."""
        engine, decimal = self.source.engine, self.source.options.decimal
        is_integer, is_code, not_point, not_comma, with_point, with_comma = engine.row(
            "read/text/numbers", cells=self.cells
        )
        if is_integer:
            return CellType("BIGINT", "TRY_CAST(cell AS BIGINT)", self.cells.rows < self.all_cells.rows)
        marks = [
            mark for mark, bad_cell in ((".", not_point), (",", not_comma)) if not bad_cell and decimal in (None, mark)
        ]
        if is_sure and not marks:
            bad_cell = not_comma if decimal == "," else not_point
            both = (
                f' Or it mixes decimal points and commas: "{not_comma}".'
                if not decimal and bad_cell != not_comma
                else ""
            )
            raise InputError(f'{self.label} holds "{bad_cell}", which is not a number.{both}')
        if not marks or (not is_sure and (is_code or not self.cells.rows)):
            return None
        doubt = None
        if len(marks) == 2 and (cell := with_point if self.source.has_semicolons else with_comma):
            doubt = f'{self.label} holds "{cell}", where the mark may be for decimals or thousands. Name the decimal '
            doubt += "mark with --decimal . or --decimal ,"
        cast = render("read/text/number", decimal=marks[-1] if self.source.has_semicolons else marks[0])
        return CellType("DOUBLE", cast, self._merges(cast), doubt)

    def why_no_number(self) -> str | None:
        """For a column in which other cells are numbers."""
        engine = self.source.engine
        _, _, not_point, not_comma, *_ = engine.row("read/text/numbers", cells=self.cells)
        (number,) = engine.row(
            "read/text/first_cell", cells=self.cells, condition="regexp_full_match(cell, '[\\d.,]+')"
        )
        return f'{self.label} is text, since it holds "{not_point}".' if number and not_point and not_comma else None

    def as_date(self, is_sure: bool = False) -> CellType | None:
        engine, given = self.source.engine, self.source.options.date_format
        shapes = engine.rows("read/text/date_shapes", cells=self.cells, most=_MOST_SHAPES)
        matches = [match for shape, _ in shapes if (match := _DATE_SHAPE.fullmatch(shape))]
        readings: dict[str, str] = {}
        bad_cell = None
        for order in [given] if given else ["%d/%m/%Y", "%m/%d/%Y"]:
            is_day_first = not re.search("%-?m.*%-?d", order)
            formats = [*([given] if given else []), *dict.fromkeys(_format(match, is_day_first) for match in matches)]
            cast = render(
                "read/text/date",
                formats=[*formats, "%Y%m%d" if is_sure else "%Y-%m-%d"],
                has_zones=any(m[10] for m in matches),
            )
            with source_errors(f"{self.label} as dates"):
                (cell,) = engine.row("read/text/first_cell", cells=self.cells, condition=f"{cast} IS NULL")
            bad_cell = bad_cell or cell
            if cell is None and (self.cells.rows or is_sure):
                readings[order] = cast
        if not readings:
            # Compared as text, a column of mostly dates would give wrong rows without a word.
            dated = sum(count for shape, count in shapes if _DATE_SHAPE.fullmatch(shape) and len(shape) > 7)
            fault = f'{self.label} holds "{bad_cell}", which is not a date like the others. '
            fault += "Mend it, or give the spelling with --date-format, such as %d/%m/%Y."
            return CellType("DATE", "cell::DATE", doubt=fault) if is_sure or 2 * dated > self.cells.rows else None
        first, *others = readings.values()
        doubt = None
        if others and (
            cell := engine.row("read/text/first_cell", cells=self.cells, condition=f"{first} <> {others[0]}")[0]
        ):
            doubt = f'{self.label} holds "{cell}", which may have the day or the month first. Say which with '
            doubt += f"--date-format {' or '.join(readings)}."
        (timed,) = engine.row("read/text/first_cell", cells=self.cells, condition=f"({first})::TIME <> '00:00'")
        name = "TIMESTAMP" if timed else "DATE"
        return CellType(name, f"({first})::{name}", doubt=doubt)

    def _merges(self, cast: str) -> bool:
        values = f"(SELECT DISTINCT {cast} FROM {self.cells})"
        return bool(self.source.engine.count(values) < self.all_cells.rows)


def _format(shape: re.Match[str], is_day_first: bool) -> str:
    first, gap, second, next_gap, third, before_time, seconds, fraction, half_day, _ = shape.groups()
    month = "%m" if "a" not in first + second else "%b" if max(first.count("a"), second.count("a")) == 3 else "%B"
    year = "%Y" if len(third) == 4 else "%y"
    if first == "0000":
        parts = ("%Y", month, "%d")
    elif "a" in second or ("a" not in first and (is_day_first or "." in gap)):
        parts = ("%d", month, year)
    else:
        parts = (month, "%d", year)
    date = f"{parts[0]}{gap}{parts[1]}{next_gap}{parts[2]}"
    if not before_time:
        return date
    clock = f"{'%I' if half_day else '%H'}:%M{':%S' * bool(seconds)}{'.%n' * bool(fraction)}"
    return f"{date}{before_time}{clock}{(half_day or '').replace('aa', '%p')}"


def find_types(source: Source, relation: str, names: Iterable[str]) -> dict[str, CellType]:
    """The type of each column of text whose cells all have one."""
    types = {}
    kinds = source.engine.columns(relation)
    for name in names:
        if kinds[name] == "VARCHAR":
            with source.engine.dropping_tables():
                column = Column(source, relation, name, name)
                if kind := column.as_number() or column.as_date():
                    types[name] = kind
    return types


def with_types(relation: str, types: Mapping[str, CellType]) -> str:
    casts = ", ".join(f"{kind.of(identifier(name))} AS {identifier(name)}" for name, kind in types.items())
    return f"(SELECT * REPLACE ({casts}) FROM {relation})" if casts else relation


def with_sure_types(source: Source, relation: str, names: Iterable[str]) -> str:
    """The relation, with types where they lose nothing."""
    types = find_types(source, relation, names)
    return with_types(relation, {name: kind for name, kind in types.items() if not (kind.doubt or kind.merges_cells)})


def sure_of(kind: CellType | None) -> CellType:
    assert kind
    if kind.doubt:
        raise InputError(kind.doubt)
    return kind


def is_number(type_name: str) -> bool:
    return bool(re.fullmatch(r"\w*INT|U?INTEGER|DOUBLE|FLOAT|DECIMAL\(.*\)", type_name))
