"""The commands that look after stored runs."""

from typing import Annotated

from typer import Argument, Option

import basketql
from basketql.cli import options
from basketql.cli.calls import call_with_progress
from basketql.cli.printing import format_and_limit, print_rows
from basketql.cli.summaries import describe_published, print_json
from basketql.cli.tables import change_table
from basketql.cli.terminal import harmless, tell
from basketql.options.settings import DEFAULT_ALPHA, DEFAULT_SCHEMA, DEFAULT_WAIT


def publish(
    target: Annotated[
        str,
        Argument(
            metavar="TARGET", help="A PostgreSQL URL, a folder for Parquet files, a results file, or spark:DATABASE."
        ),
    ],
    run: options.Run = None,
    keep: Annotated[
        int | None, Option(metavar="N", help="Keep the newest N runs of this name there. Default: the run's --keep.")
    ] = None,
    spark: options.Spark = None,
    wait: options.Wait = DEFAULT_WAIT,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
) -> None:
    """Deliver a run to where dashboards read it."""
    done = call_with_progress(basketql.publish, locals())
    if json:
        print_json(done)
    else:
        print(harmless(f"Published: {describe_published(done)}"))


def delete(
    run: Annotated[str, Argument(metavar="RUN", help="A run's id or UUID, or a name that only it has.")],
    target: Annotated[
        str | None, Option("--target", metavar="TARGET", help="Remove it from this published copy, and not from --db.")
    ] = None,
    spark: options.Spark = None,
    wait: options.Wait = DEFAULT_WAIT,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """Remove one run from the results file, or from a published copy."""
    print(f"Deleted run {basketql.delete(run, target=target, spark=spark, wait=wait, db=db, schema=schema)}.")


def diff(
    old: Annotated[str | None, Argument(metavar="[OLD]", help="Default: the run before the newest.")] = None,
    new: Annotated[str | None, Argument(metavar="[NEW]", help="Default: the newest run of that name.")] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Compare the last two runs of this name.")
    ] = None,
    alpha: options.Alpha = DEFAULT_ALPHA,
    where: options.RowsWhere = None,
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List the rules that appeared, vanished or moved between two runs."""
    format, limit = format_and_limit(format, output, limit)
    rows = basketql.diff(old, new, name=name, alpha=alpha, where=where, limit=limit, db=db, schema=schema)
    for note in rows.notes:
        tell(note)
    print_rows(rows, "change", change_table, format, output, raw, limit)


def upgrade(wait: options.Wait = DEFAULT_WAIT, db: options.Db = None, schema: options.Schema = DEFAULT_SCHEMA) -> None:
    """Bring the stored tables up to this release, or create them."""
    done = basketql.upgrade(wait=wait, db=db, schema=schema)
    if done.before == done.after:
        print(f"The store is up to date, at revision {done.after}.")
    elif done.before is None:
        print(f"Created an empty store at revision {done.after}.")
    else:
        print(f"Upgraded the store from revision {done.before} to {done.after}.")
