"""The commands that read a source. Their parameters are passed on to the Python API by name."""

from typing import Annotated

from typer import Context, Option

import basketql
from basketql.cli import options
from basketql.cli.calls import call_with_progress
from basketql.cli.source_options import Source, source_options
from basketql.cli.summaries import print_json, print_loaded, print_messages, print_profile, print_summary
from basketql.options.settings import (
    DEFAULT_ALPHA,
    DEFAULT_MAX_ITEMSETS,
    DEFAULT_MAX_RULES,
    DEFAULT_NAME,
    DEFAULT_SCHEMA,
    DEFAULT_WAIT,
    MINING_ONLY,
)
from basketql.options.signatures import keywords_of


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
        float | None,
        Option(
            metavar="SHARE",
            help="The least confidence for a rule. Default: 0.5, unless --min-lift or --significant is given.",
        ),
    ] = None,
    min_lift: Annotated[float | None, Option(metavar="L", help="The least lift for a rule.")] = None,
    max_length: Annotated[int | None, Option(metavar="K", help="The most items in an itemset or a rule.")] = None,
    max_antecedent: Annotated[int | None, Option(metavar="K", help="The most items on a rule's left.")] = None,
    max_consequent: Annotated[int | None, Option(metavar="K", help="The most items on a rule's right.")] = None,
    max_basket_size: options.MaxBasketSize = None,
    max_itemsets: Annotated[
        int, Option(metavar="N", help="Stop with exit 3 beyond N itemsets.")
    ] = DEFAULT_MAX_ITEMSETS,
    max_rules: Annotated[int, Option(metavar="N", help="Stop with exit 3 beyond N rules.")] = DEFAULT_MAX_RULES,
    top: Annotated[
        int | None, Option(metavar="N", help="In place of a support, use the count of the N-th most frequent rule.")
    ] = None,
    if_: options.If = None,
    then: options.Then = None,
    statistics: Annotated[bool, Option("--statistics", help="Give each rule a p_value and an improvement.")] = False,
    non_redundant: Annotated[
        bool, Option("--non-redundant", help="Keep only rules that are more confident than every simpler rule.")
    ] = False,
    significant: Annotated[
        bool, Option("--significant", help="Keep only rules whose sides, and each item on the left, pass a test.")
    ] = False,
    alpha: options.Alpha = DEFAULT_ALPHA,
    min_customers: Annotated[int | None, Option(metavar="N", help="The fewest customers for a rule.")] = None,
    holdout: Annotated[
        float | None, Option(metavar="SHARE", help="Hold out this share of the baskets, and test the rules on them.")
    ] = None,
    holdout_from: Annotated[
        str | None, Option(metavar="DATE", help="Hold out the baskets from this day on. Needs --time.")
    ] = None,
    folds: Annotated[int | None, Option(metavar="K", help="Cross-validate the rules in K folds.")] = None,
    seed: Annotated[int, Option(metavar="N", help="Changes how --holdout and --folds split the baskets.")] = 0,
    kinds: Annotated[
        bool, Option("--kinds", help="Count one level beyond --max-length, so that `itemsets --kind` can answer.")
    ] = False,
    exclusions: Annotated[
        bool, Option("--exclusions", help="Store the pairs of items that are together significantly less than chance.")
    ] = False,
    name: Annotated[str, Option("--name", metavar="NAME", help="The job that this run belongs to.")] = DEFAULT_NAME,
    key: Annotated[
        str | None,
        Option("--key", metavar="KEY", help="Replace this name's run of the same key. The highest key is the latest."),
    ] = None,
    keep: Annotated[int | None, Option(metavar="N", help="Drop all but the newest N runs of this name.")] = None,
    min_rules: Annotated[int | None, Option(metavar="N", help="Stop with exit 3 below N rules.")] = None,
    min_baskets: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Stop with exit 3 below N baskets. Default with --key, --keep or --publish: half of the latest run's.",
        ),
    ] = None,
    max_lag: Annotated[
        str | None,
        Option(
            metavar="SPAN",
            help="Stop with exit 4 if the newest basket is more than this before --until, or else today. "
            "Default with --until and --key, --keep or --publish: 7d.",
        ),
    ] = None,
    wait: options.Wait = DEFAULT_WAIT,
    publish: Annotated[
        str | None,
        Option(metavar="TARGET", help="Also deliver the run to a PostgreSQL URL, a folder or spark:DATABASE."),
    ] = None,
    config: Annotated[str | None, Option(metavar="FILE", help="A TOML file of options. Flags overrule it.")] = None,
    spark: options.Spark = None,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
    context: Context = None,  # type: ignore[assignment]
    **reading: object,
) -> None:
    """Mine baskets, and store their itemsets and rules as a new run."""
    arguments = {name: value for name, value in context.params.items() if _is_typed(context, name)}
    if config:
        from basketql.options.job_file import with_config

        arguments = with_config(arguments, basketql.mine)
    print_summary(call_with_progress(basketql.mine, arguments), as_json=arguments.get("json", False))


def _is_typed(context: Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


@keywords_of(source_options, but=MINING_ONLY)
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
    found = call_with_progress(basketql.profile, locals())
    (print_json if json else print_profile)(found)
    print_messages(found.warnings, [] if json else found.hints)


@keywords_of(source_options, but=MINING_ONLY)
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
    loaded = call_with_progress(basketql.load, locals())
    (print_json if json else print_loaded)(loaded)
    print_messages(loaded.warnings)
