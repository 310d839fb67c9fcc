"""What fastexcel does not tell of an .xlsx sheet: its merged cells, and the cells whose value is not in the file."""

import posixpath
import re
import zipfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

_MERGED = re.compile(rb'mergeCell [^>]*?ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_CELL = rb'<(?:\w+:)?c (?P<attributes>[^>]*?\br="(?P<column>[A-Z]+)(?P<row>\d+)"[^>]*)(?<!/)>\s*'
_FORMULA = re.compile(_CELL + rb"<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</[^>]*>)\s*(?:<(?:\w+:)?v>(?P<value>[^<]*))?")
_LONG_NUMBER = re.compile(
    _CELL + rb"<(?:\w+:)?v>(?P<value>-?(?:\d{16,}(?:\.\d*)?|\d(?:\.\d+)?[eE]\+?(?:1[5-9]|[2-9]\d)))<"
)
_NO_VALUE = "is a formula with no stored value. Open the workbook in a spreadsheet program and save it"
_ROUNDED = "is a number too long for a workbook to keep all its digits. Export the column again as text"


class Cell(NamedTuple):
    """Its row counts from 1, and its column from 0."""

    row: int
    column: int


class SheetFacts(NamedTuple):
    # The first cell of each range that spans rows, and its last row.
    merged: dict[Cell, int]
    # The last such cell of each column, with its name and what is wrong.
    lost: dict[Cell, str]


def sheet_facts(file: Path, sheet: str) -> SheetFacts:
    if not zipfile.is_zipfile(file):
        return SheetFacts({}, {})
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return SheetFacts({}, {})
        book = archive.read("xl/workbook.xml")
        [entry] = (
            entry for entry in ElementTree.fromstring(book).iterfind(".//{*}sheet") if entry.get("name") == sheet
        )
        [link] = (value for name, value in entry.items() if name.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        [target] = (entry.get("Target", "") for entry in links if entry.get("Id") == link)
        xml = archive.read(posixpath.join("/xl", target).lstrip("/"))
    merged = {Cell(int(top), _place(column)): int(bottom) for column, top, bottom in _MERGED.findall(xml)}
    formulas = list(_FORMULA.finditer(xml)) if re.search(rb"f[ >]", xml) else []
    # Libraries that cannot calculate store no value, or 0 for every formula and a request to calculate on loading.
    are_placeholders = b'fullCalcOnLoad="1"' in book and all(cell["value"] in (None, b"", b"0") for cell in formulas)
    lost = [
        (cell, _NO_VALUE)
        for cell in formulas
        if are_placeholders or not (cell["value"] or b'"str"' in cell["attributes"])
    ]
    if re.search(rb"v>-?\d(?:\d{15}|[.\d]*[eE]\+?\d\d)", xml):
        lost += [(cell, _ROUNDED) for cell in _LONG_NUMBER.finditer(xml) if abs(float(cell["value"])) >= 2**53]
    last = {cell["column"]: (cell, why) for cell, why in lost}
    return SheetFacts(
        {cell: bottom for cell, bottom in merged.items() if bottom > cell.row},
        {
            Cell(int(cell["row"]), _place(column)): f"{(column + cell['row']).decode()} {why}"
            for column, (cell, why) in last.items()
        },
    )


def _place(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1
