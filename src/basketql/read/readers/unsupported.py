"""Formats that basketql does not read, and could mistake for one that it does."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from basketql.common.errors import InputError

_BY_SUFFIX = {
    "an R data file": ".rda .rdata .rds",
    "in Weka's ARFF format": ".arff .xrff",
    "an SPSS, Stata or SAS file": ".sav .dta .sas7bdat .xpt",
    "an archive": ".zip .zst .bz2 .xz .7z .tar .tgz .rar",
    "not a kind of source that is read": ".arrow .feather .orc .avro .pkl .pickle .npy .npz .mat .pdf .xml .html",
}
_ORANGE_TYPE = r"(?:[dcst]|discrete|continuous|string|time|basket)"
_ORANGE_ROLES = r"(?:[\t, ]|class|meta|ignore|weight)*"
# Each is looked for in the first lines, with what to do about it.
_BY_CONTENT = {
    r"(?im)^\s*@(relation|attribute)\s": "in Weka's ARFF format. Export it as CSV",
    r"(?m)^@(ITEM=|CONVERTED_FROM_)|\A(?:[#%].*\n)*.*\d -1 -2 *$|\A(?:\d+ )*\d+:\d+:\d+ \d+[ \n]": (
        "in one of SPMF's formats. Write each basket's items on a line, without its marks"
    ),
    rf"\A.*\n(?:{_ORANGE_TYPE}(?:[\t,]{_ORANGE_TYPE})+|.*\b(?:discrete|continuous)\b.*)\n{_ORANGE_ROLES}\n"
    rf"|\A.*\n(?:.*[\t,])?(?:discrete|continuous)[\t,](?:.*[\t,])?(?:discrete|continuous)\b"
    r"|\A(?:.*[\t,])?[cmi]?[CDST]#\w.*[\t,][cmi]?[CDST]#\w": (
        "in Orange's format, with the types of its columns. Export it as CSV, without them"
    ),
    r"(?m)^\s*(```|~~~)": "in a Markdown fence. Remove the lines with ```",
    r"(?m)^\s*\|?(\s*:?-{3,}:?\s*\|)+(\s*:?-{3,}:?)?\s*$": "a Markdown table. Save it as CSV",
    r"(?i)\A\s*<(!doctype|html|\?xml)": "HTML or XML. Export it as CSV",
    r"\ARD[XA]\d\n": "an R data file. Export it as CSV",
}
DELTA, ICEBERG = "a Delta", "an Iceberg"
MARKS_OF_TABLES = {"_delta_log": DELTA, "metadata/*.metadata.json*": ICEBERG, ".hoodie": "a Hudi"}


def refuse_by_name(file: Path) -> None:
    for kind, suffixes in _BY_SUFFIX.items():
        if suffix := next((x for x in suffixes.split() if file.name.lower().removesuffix(".gz").endswith(x)), None):
            raise InputError(
                f"{file} is {kind} ({suffix}). basketql reads text (also with .gz), Parquet, JSON, workbooks, "
                "and DuckDB or SQLite files."
            )


def refuse_by_content(name: str, lines: Sequence[str]) -> None:
    text = "".join(line[:10_000].rstrip("\n") + "\n" for line in lines)
    for pattern, kind in _BY_CONTENT.items():
        if re.search(pattern, text):
            raise InputError(f"{name} is {kind}.")


def refuse_counted_items(name: str, rows: Sequence[Sequence[str]]) -> None:
    """In Orange's baskets, tea=3 is three of tea. In other files it may be an attribute, which never stands alone."""
    cells = {cell for row in rows for cell in row}
    for cell in sorted(cells):
        if (match := re.fullmatch(r"(.+?)\s*=\s*[\d.]+", cell)) and (match[1] in cells or ".basket" in name.lower()):
            raise InputError(
                f'{name} is in Orange\'s basket format, where "{cell}" has a quantity. Remove the quantities. '
                "If that is the name of an item, add --exact-items."
            )


def refuse_table_folder(folders: Iterable[Path]) -> None:
    """Such a table keeps the files of deleted and replaced rows, and only its log says which are current."""
    resolved = {folder.resolve() for folder in set(folders)}
    for folder in resolved.union(*(below.parents for below in resolved)):
        if kind := kind_of_table(folder):
            raise table_folder_error(folder, kind)


def kind_of_table(folder: Path) -> str | None:
    return next((kind for mark, kind in MARKS_OF_TABLES.items() if any(folder.glob(mark))), None)


def table_folder_error(folder: object, kind: str) -> InputError:
    way = "Name that folder itself, without --spark" if kind in (DELTA, ICEBERG) else "Pass its rows to basketql.mine"
    return InputError(
        f"{folder} is {kind} table, whose Parquet files also hold deleted rows. {way}, or mine it by --table on Spark."
    )
