"""The commands that read a source. Their parameters are passed on to the Python API by name."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from typer import Option

import basketql
from basketql.cli import options
from basketql.cli.progress import progress_display
from basketql.cli.source_options import Source, source_options
from basketql.cli.summaries import print_json, print_loaded, print_messages, print_profile, print_summary
from basketql.settings import DEFAULT_CONFIDENCE, DEFAULT_MAX_ITEMSETS, DEFAULT_MAX_RULES, DEFAULT_NAME, DEFAULT_SCHEMA
from basketql.signatures import keywords_of

Result = TypeVar("Result")


@keywords_of(source_options)
def mine(
    source: Source = None,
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
    **reading: object,
) -> None:
    """Mine baskets, and store their itemsets and rules as a new run."""
    print_summary(_call(basketql.mine, locals()), as_json=json)


@keywords_of(source_options)
def profile(
    source: Source = None,
    max_basket_size: options.MaxBasketSize = None,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
    **reading: object,
) -> None:
    """Describe a source's baskets, to help choose thresholds."""
    found = _call(basketql.profile, locals())
    (print_json if json else print_profile)(found)
    print_messages(found.warnings, [] if json else found.hints)


@keywords_of(source_options)
def load(
    source: Source = None,
    *,
    into: Annotated[str, Option(metavar="TABLE", help="The table to write in --db, as name or schema.name.")],
    replace: Annotated[bool, Option("--replace", help="Overwrite the table if there is one.")] = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
    **reading: object,
) -> None:
    """Keep a source as a table of lines, to mine again with --table."""
    loaded = _call(basketql.load, locals())
    (print_json if json else print_loaded)(loaded)
    print_messages(loaded.warnings)


def _call(function: Callable[..., Result], parameters: dict[str, Any]) -> Result:
    arguments = {**parameters, **parameters["reading"]}
    show_sql = arguments.pop("show_sql")
    del arguments["json"], arguments["reading"]
    with progress_display(show_sql) as display:
        return function(**arguments, show_sql=show_sql and display.show_sql, progress=display.show_step)
