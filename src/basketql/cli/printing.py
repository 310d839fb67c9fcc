"""Prints a result in the format that was asked for."""

import json
import sys
from collections.abc import Iterable, Sequence

from basketql.cli.terminal import harmless_lines, log, tell
from basketql.common.display import Part, as_text
from basketql.common.errors import InputError
from basketql.common.wording import counted
lazy from basketql.use.rows import Rows, format_of

TABLE_ROWS = 20


def print_json(result: object) -> None:
    print(json.dumps(result, default=vars, ensure_ascii=False, indent=2), flush=True)


def print_parts(parts: Iterable[Part]) -> None:
    print(as_text(parts), end="", flush=True)


def print_messages(warnings: Sequence[str], hints: Sequence[str] = ()) -> None:
    for warning in warnings:
        log.warning("Warning: %s", harmless_lines(warning))
    for hint in hints:
        tell(hint)


def chosen_format(format: str | None, output: str | None) -> str:
    format = format or ("table" if output is None or output.lower().endswith(".txt") else format_of(output))
    if format is None:
        raise InputError(f"The name {output} gives no format. Add --format table, csv, json, parquet or xlsx.")
    if format in ("parquet", "xlsx") and output is None and sys.stdout.isatty():
        raise InputError(f"--format {format} is not for a terminal. Name a file with --output.")
    return format


def print_rows(
    rows: Rows,
    format: str,
    output: str | None,
    raw: bool,
    limit: int | None,
) -> None:
    if format != "table":
        rows.write(output or sys.stdout.buffer, format, raw)
        return
    shown, (noun, as_table) = rows.to_list(lists=False), rows.look
    table = as_table(shown).text() if shown else ""
    if output:
        with rows.open_output(output) as file:
            file.write(table.encode())
    else:
        print(table, end="", flush=True)
    left_out = rows.total() - len(shown) if len(shown) == limit else 0
    if left_out:
        tell(f"{counted(left_out, 'more ' + noun)} not shown. Raise --limit, or use --format csv.")
    elif not shown:
        tell(f"No {noun}s to list.")
