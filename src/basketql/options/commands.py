"""Each command's options. Those that are no field of an `Options` class are declared here."""

from functools import partial

from basketql.options.declaration import Group, Option
from basketql.options.settings import DEFAULT_LOOKBACK, DEFAULT_REPORT, DEFAULT_SCHEMA, JobOptions, Resources, Settings
from basketql.options.source import SourceOptions
from basketql.options.values import COLUMN, COUNT, EXPRESSION, FILE, FLAG, ITEMS, NAME, SQL, ValueType

_ROWS_OF_A_RUN = ("findings", "rules", "itemsets", "exclusions", "companions", "contrasts")
_OF_A_RUN = (*_ROWS_OF_A_RUN, "segments", "report", "explain", "recommend", "publish")
_FILTERED = (*_ROWS_OF_A_RUN, "diff")
_LISTINGS = (*_FILTERED, "segments", "runs", "recommend")
_WITH_STORE = (*_OF_A_RUN, "mine", "profile", "load", "runs", "diff", "delete", "upgrade")
_FORMATS = ("table", "csv", "json", "parquet", "xlsx")
_FORMAT = ValueType("|".join(_FORMATS), choices=_FORMATS)
_SORT = "The column to sort by: numbers from the highest, but p-values from the lowest."

_main, _output = Group.MAIN.named, Group.OUTPUT.named
_argument = partial(_main, is_argument=True)

OPTIONS = (
    _argument(
        "source",
        ValueType("SOURCE"),
        "A DuckDB file, a database URL, a data file, folder or glob, also on s3://, gs:// or az://, "
        "or - for standard input. "
        "Without it, --table is looked up in --db.",
        "mine",
        "profile",
        "load",
        "explain",
    ),
    _argument(
        "items",
        ValueType("SOURCE | ITEM", is_repeatable=True),
        "A basket's items, or a source whose baskets are all scored.",
        "recommend",
    ),
    _argument(
        "target",
        ValueType("TARGET"),
        "A database URL, a folder for Parquet files, also on s3://, gs:// or az://, a results file, or spark:DATABASE.",
        "publish",
        is_required=True,
    ),
    _argument(
        "run",
        ValueType("RUN"),
        "A run's id or UUID, or its name if no other run has that name.",
        "delete",
        is_required=True,
    ),
    _argument("item", ValueType("ITEM"), "An item's key or label; * is a wildcard. Default: every item.", "companions"),
    _argument("old", ValueType("OLD"), "Default: the run before the newest.", "diff"),
    _argument("new", ValueType("NEW"), "Default: the newest run of that name.", "diff"),
    _main("into", ValueType("TABLE"), "The table to write in --db, as name or schema.name.", "load", is_required=True),
    _main("replace", FLAG, "Overwrite the table if there is one.", "load"),
    _main("incremental", FLAG, "Keep the table in step: read only the newest days of --time again.", "load"),
    _main(
        "lookback",
        ValueType("SPAN"),
        f"How far before the table's newest day --incremental starts to read. Default: {DEFAULT_LOOKBACK}.",
        "load",
    ),
    _main("if_", ITEMS, "An item of the left side. Repeatable.", "explain"),
    _main("then", ITEMS, "An item of the right side. Repeatable.", "explain"),
    Group.DETAILS.named(
        "by", EXPRESSION, "Also count the rule in each value of this column or SQL expression.", "explain"
    ),
    Group.DETAILS.named("customer", COLUMN, "Count the customers who bought the rule's items together.", "explain"),
    Group.DETAILS.named("customer", COLUMN, "Recommend for each customer, from all that they bought.", "recommend"),
    _main("run", ValueType("ID|NAME"), "A run's id, or the newest run of a name. Default: the newest.", *_OF_A_RUN),
    _main("name", NAME, "Compare the last two runs of this name.", "diff"),
    _main(
        "segment",
        NAME,
        "A segment of a run with --by, or * for all. Default: the pooled baskets.",
        "findings",
        "rules",
        "itemsets",
    ),
    _main("segment", NAME, "List only the contrasts of this segment.", "contrasts"),
    _main("segment", NAME, "Explain the rule within this segment.", "explain"),
    _main("segment", NAME, "Use the rules of this segment.", "recommend"),
    _main("with_", ITEMS, "Keep rows with all of these items. Repeatable.", "rules", "itemsets", "exclusions"),
    _main("with_", ITEMS, "Write a page of only the rules with all of these items. Repeatable.", "report"),
    _main("segment", NAME, "Write a page for this segment alone.", "report"),
    _main("kind", ValueType("KIND"), "Keep the closed, maximal or generator itemsets.", "itemsets"),
    _main("where", SQL, "List only the rows that meet this condition.", *_FILTERED),
    _main("limit", COUNT, "The most items for a basket. Default: 5 for each basket of a source.", "recommend"),
    _main("keep", COUNT, "Keep the newest N runs of this name there. Default: the run's --keep.", "publish"),
    _main("target", ValueType("TARGET"), "Remove it from this published copy, and not from --db.", "delete"),
    _main("target", ValueType("TARGET"), "List those of this published copy, and not of --db.", "runs"),
    *SourceOptions.declared(),
    *Settings.declared(),
    *JobOptions.declared(),
    *Resources.declared(),
    Group.LIMITS.named(
        "spark",
        ValueType("URL"),
        "Use Spark: local[2], a cluster's master, or sc://host.",
        "mine",
        "publish",
        "delete",
        "runs",
    ),
    _output("sort", ValueType("MEASURE"), _SORT, "rules", default="lift"),
    _output("sort", ValueType("MEASURE"), _SORT, "itemsets", default="count"),
    _output("sort", ValueType("MEASURE"), _SORT, "exclusions", default="adjusted_p_value"),
    _output("limit", COUNT, "List at most N rows. Default: 20 in a table, otherwise all.", *_FILTERED),
    _output("format", _FORMAT, "Default: what the name of --output says, or table.", *_LISTINGS),
    _output("output", FILE, "Write to this file in place of standard output.", *_LISTINGS),
    _output("output", FILE, "The page to write.", "report", default=DEFAULT_REPORT),
    _output("raw", FLAG, "In CSV, put no ' before text that a spreadsheet would run as a formula.", *_LISTINGS),
    _output("db", FILE, "The results file. Default: $BASKETQL_DB, or basketql.duckdb.", *_WITH_STORE),
    _output("schema", NAME, "The schema that holds the results.", *_WITH_STORE, default=DEFAULT_SCHEMA),
    _output("show_sql", FLAG, "Print each statement as it is run, on standard error.", *Resources.commands),
    _output("json", FLAG, "Print the summary as JSON.", "mine", "profile", "load", "explain", "publish"),
    _output("json", FLAG, "Print the measures as JSON.", "measures"),
)


def options_of(command: str) -> dict[str, Option]:
    return {each.name: each for each in OPTIONS if command in each.commands}
