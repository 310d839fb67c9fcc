"""The commands that need only the store."""

from functools import partial
from typing import Annotated

from typer import Option

import basketql
from basketql.cli import options
from basketql.cli.printing import format_and_limit, print_rows
from basketql.cli.tables import exclusion_table, itemset_table, rule_table, run_table, segment_table
from basketql.cli.terminal import harmless
from basketql.options.settings import DEFAULT_REPORT, DEFAULT_SCHEMA


def rules(
    run: options.Run = None,
    segment: options.Segment = None,
    if_: options.If = None,
    then: options.Then = None,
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
    format, limit = format_and_limit(format, output, limit)
    rows = basketql.rules(
        run=run, segment=segment, if_=if_, then=then, where=where, sort=sort, limit=limit, db=db, schema=schema
    )
    print_rows(rows, "rule", partial(rule_table, sort=sort), format, output, raw, limit)


def itemsets(
    run: options.Run = None,
    segment: options.Segment = None,
    with_: options.With = None,
    kind: Annotated[
        str | None, Option("--kind", metavar="KIND", help="Keep the closed, maximal or generator itemsets.")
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
    format, limit = format_and_limit(format, output, limit)
    rows = basketql.itemsets(
        run=run, segment=segment, with_=with_, kind=kind, where=where, sort=sort, limit=limit, db=db, schema=schema
    )
    print_rows(rows, "itemset", itemset_table, format, output, raw, limit)


def exclusions(
    run: options.Run = None,
    with_: options.With = None,
    where: options.RowsWhere = None,
    sort: options.Sort = "p_value",
    limit: options.Limit = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List the pairs of items that repel each other, of a run with --exclusions."""
    format, limit = format_and_limit(format, output, limit)
    rows = basketql.exclusions(run=run, with_=with_, where=where, sort=sort, limit=limit, db=db, schema=schema)
    print_rows(rows, "exclusion", exclusion_table, format, output, raw, limit)


def segments(
    run: options.Run = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List the segments of a run with --by."""
    format, _ = format_and_limit(format, output, None)
    print_rows(basketql.segments(run=run, db=db, schema=schema), "segment", segment_table, format, output, raw, None)


def runs(
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """List the stored runs."""
    format, _ = format_and_limit(format, output, None)
    print_rows(basketql.runs(db=db, schema=schema), "run", run_table, format, output, raw, None)


def report(
    run: options.Run = None,
    output: Annotated[str, Option(metavar="FILE", help="The page to write.")] = DEFAULT_REPORT,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
) -> None:
    """Write a run as one HTML page, to explore offline or to mail."""
    done = basketql.report(run=run, output=output, db=db, schema=schema)
    print(
        harmless(
            f"Wrote {done.output}, with {done.shown_rules:,} of the {done.rule_count:,} rules of run {done.run_id}."
        )
    )
