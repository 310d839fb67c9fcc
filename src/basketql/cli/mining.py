"""The commands that read a source. Their parameters are passed on to the Python API by name."""

from typing import Annotated

from typer import Option

import basketql
from basketql.cli import options
from basketql.cli.progress import progress_display
from basketql.cli.summaries import print_json, print_profile, print_summary
from basketql.settings import DEFAULT_CONFIDENCE, DEFAULT_MAX_ITEMSETS, DEFAULT_MAX_RULES, DEFAULT_NAME, DEFAULT_SCHEMA


def mine(
    source: options.Source = None,
    table: options.Table = None,
    query: options.Query = None,
    basket: options.Basket = None,
    item: options.Item = None,
    where: options.LinesWhere = None,
    min_support: Annotated[
        float | None,
        Option(
            metavar="SHARE",
            help="The least share of baskets for an itemset. Default: 0.01, unless --min-count is given.",
        ),
    ] = None,
    min_count: Annotated[int | None, Option(metavar="N", help="The fewest baskets for an itemset.")] = None,
    min_confidence: Annotated[
        float, Option(metavar="SHARE", help="The least confidence for a rule.")
    ] = DEFAULT_CONFIDENCE,
    min_lift: Annotated[float | None, Option(metavar="L", help="The least lift for a rule.")] = None,
    max_length: Annotated[int | None, Option(metavar="K", help="The most items in an itemset or a rule.")] = None,
    max_antecedent: Annotated[int | None, Option(metavar="K", help="The most items on a rule's left.")] = None,
    max_consequent: Annotated[int | None, Option(metavar="K", help="The most items on a rule's right.")] = None,
    max_basket_size: options.MaxBasketSize = None,
    max_itemsets: Annotated[
        int, Option(metavar="N", help="Stop with exit 3 beyond N itemsets.")
    ] = DEFAULT_MAX_ITEMSETS,
    max_rules: Annotated[int, Option(metavar="N", help="Stop with exit 3 beyond N rules.")] = DEFAULT_MAX_RULES,
    name: Annotated[str, Option("--name", metavar="NAME", help="The job that this run belongs to.")] = DEFAULT_NAME,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
) -> None:
    """Mine order lines, and store their itemsets and rules as a new run."""
    arguments = dict(locals())
    del arguments["json"], arguments["show_sql"]
    with progress_display(show_sql) as display:
        summary = basketql.mine(**arguments, show_sql=show_sql and display.show_sql, progress=display.show_step)
    print_summary(summary, as_json=json)


def profile(
    source: options.Source = None,
    table: options.Table = None,
    query: options.Query = None,
    basket: options.Basket = None,
    item: options.Item = None,
    where: options.LinesWhere = None,
    max_basket_size: options.MaxBasketSize = None,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
) -> None:
    """Describe a source's baskets, to help choose thresholds."""
    arguments = dict(locals())
    del arguments["json"], arguments["show_sql"]
    with progress_display(show_sql) as display:
        found = basketql.profile(**arguments, show_sql=show_sql and display.show_sql, progress=display.show_step)
    if json:
        print_json(found)
    else:
        print_profile(found)
