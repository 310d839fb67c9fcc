"""Writes rows as a workbook."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path

import xlsxwriter

from basketql.common.errors import InputError

MOST_ROWS = 1_048_575
_MOST_CHARACTERS = 32_767


def write_workbook(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text is always a string cell, so an item such as =1+1 is never run."""
    with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}) as book:
        sheet = book.add_worksheet()
        dates: dict[type, object] = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm"}),
        }
        for column, name in enumerate(columns):
            sheet.set_column(
                column, column, 40 if name in ("antecedent", "consequent", "items") else max(len(name) + 3, 12)
            )
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        number = 0
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row):
                if isinstance(value, str):
                    if len(value) > _MOST_CHARACTERS:
                        raise InputError(f"Row {number} has a cell of over {_MOST_CHARACTERS:,} characters. Use CSV.")
                    # The library would take text in these tags for markup.
                    if value.startswith("<r>") and value.endswith("</r>"):
                        sheet.write_rich_string(number, column, value[:1], value[1:2], value[2:])
                    else:
                        sheet.write_string(number, column, value)
                elif value is not None:
                    sheet.write(number, column, value, dates.get(type(value)))
        sheet.autofilter(0, 0, number, len(columns) - 1)
