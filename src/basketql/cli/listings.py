"""The commands that need only the store."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import basketql
from basketql.cli import options
from basketql.cli.options import Format
from basketql.cli.tables import itemset_table, rule_table, run_table
from basketql.cli.terminal import tell
from basketql.errors import InputError
from basketql.settings import DEFAULT_SCHEMA
from basketql.wording import counted

if TYPE_CHECKING:
    from basketql.store.rows import Rows

_TABLE_ROWS = 20


def rules(
    run: options.Run = None,
    if_: Annotated[
        list[str] | None,
        Option("--if", metavar="ITEM", help="Keep rules with any of these items on the left. Repeatable."),
    ] = None,
    then: Annotated[
        list[str] | None, Option(metavar="ITEM", help="Keep rules with only these items on the right. Repeatable.")
    ] = None,
    where: options.RowsWhere = None,
    sort: options.Sort = "lift",
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List a run's rules, as antecedent ⇒ consequent [support, confidence]."""
    format, limit = _format_and_limit(format, output, limit)
    rows = basketql.rules(run=run, if_=if_, then=then, where=where, sort=sort, limit=limit, db=db, schema=schema)
    _print(rows, "rule", rule_table, format, output, raw, limit)


def itemsets(
    run: options.Run = None,
    with_: Annotated[
        list[str] | None, Option("--with", metavar="ITEM", help="Keep itemsets with all of these items. Repeatable.")
    ] = None,
    where: options.RowsWhere = None,
    sort: options.Sort = "count",
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List a run's frequent itemsets."""
    format, limit = _format_and_limit(format, output, limit)
    rows = basketql.itemsets(run=run, with_=with_, where=where, sort=sort, limit=limit, db=db, schema=schema)
    _print(rows, "itemset", itemset_table, format, output, raw, limit)


def runs(
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List the stored runs."""
    format, _ = _format_and_limit(format, output, None)
    _print(basketql.runs(db=db, schema=schema), "run", run_table, format, output, raw, None)


def upgrade(db: options.Db = None, schema: options.Schema = DEFAULT_SCHEMA) -> None:
    """Bring the stored tables up to this release, or create them."""
    done = basketql.upgrade(db=db, schema=schema)
    if done.before == done.after:
        print(f"The store is up to date, at revision {done.after}.")
    elif done.before is None:
        print(f"Created an empty store at revision {done.after}.")
    else:
        print(f"Upgraded the store from revision {done.before} to {done.after}.")


def _format_and_limit(format: Format | None, output: str | None, limit: int | None) -> tuple[Format, int | None]:
    from basketql.store.rows import format_of

    if format is None:
        named = "table" if output is None or output.lower().endswith(".txt") else format_of(output)
        if named is None:
            raise InputError(f"The name {output} gives no format. Add --format table, csv, json or parquet.")
        format = Format(named)
    if format is Format.PARQUET and output is None and sys.stdout.isatty():
        raise InputError("Parquet is not for a terminal. Name a file with --output.")
    return format, _TABLE_ROWS if limit is None and format is Format.TABLE else limit


def _print(
    rows: "Rows",
    noun: str,
    as_table: Callable[[list[dict[str, Any]]], str],
    format: Format,
    output: str | None,
    raw: bool,
    limit: int | None,
) -> None:
    if format is not Format.TABLE:
        rows.write(output or sys.stdout.buffer, format.value, raw)
        return
    shown = rows.to_list(lists=False)
    table = as_table(shown) if shown else ""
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
