"""The options that several commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Option


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"
    XLSX = "xlsx"


MaxBasketSize = Annotated[int | None, Option(metavar="K", help="Leave out baskets of more than K distinct items.")]

MemoryLimit = Annotated[
    str | None,
    Option(metavar="SIZE", help="Spill to disk beyond this, such as 4GB. Default: 60% of the machine or container."),
]
Threads = Annotated[int | None, Option(metavar="N", help="Default: the cores of the machine or container.")]
TempDir = Annotated[str | None, Option(metavar="DIR", help="Where scratch files go. Default: the system's folder.")]
ShowSql = Annotated[bool, Option("--show-sql", help="Print each statement as it is run, on standard error.")]
Json = Annotated[bool, Option("--json", help="Print the summary as JSON.")]

Db = Annotated[str | None, Option(metavar="FILE", help="The results file. Default: $BASKETQL_DB, or basketql.duckdb.")]
Schema = Annotated[str, Option(metavar="NAME", help="The schema that holds the results.")]

Run = Annotated[
    str | None, Option(metavar="ID|NAME", help="A run's id, or the newest run of a name. Default: the newest.")
]
RowsWhere = Annotated[str | None, Option(metavar="SQL", help="List only the rows that meet this condition.")]
Sort = Annotated[
    str, Option(metavar="MEASURE", help="The column to sort by: numbers from the highest, but p_value from the lowest.")
]
Limit = Annotated[int | None, Option(metavar="N", help="List at most N rows. Default: 20 in a table, otherwise all.")]
OutputFormat = Annotated[
    Format | None, Option(case_sensitive=False, help="Default: what the name of --output says, or table.")
]
Output = Annotated[str | None, Option(metavar="FILE", help="Write to this file in place of standard output.")]
Raw = Annotated[bool, Option("--raw", help="In CSV, put no ' before text that a spreadsheet would run as a formula.")]
If = Annotated[
    list[str] | None,
    Option("--if", metavar="ITEM", help="Keep rules with any of these items on the left. Repeatable; * is a wildcard."),
]
Then = Annotated[
    list[str] | None,
    Option(metavar="ITEM", help="Keep rules with only these items on the right. Repeatable; * is a wildcard."),
]
Segment = Annotated[
    str | None, Option(metavar="NAME", help="A segment of a run with --by, or * for all. Default: the pooled baskets.")
]
With = Annotated[
    list[str] | None, Option("--with", metavar="ITEM", help="Keep rows with all of these items. Repeatable.")
]
Alpha = Annotated[float, Option(metavar="SHARE", help="The chance of any false discovery in a test.")]
Wait = Annotated[float, Option(metavar="SECONDS", help="How long to wait for a file or a target that is locked.")]
Spark = Annotated[str | None, Option(metavar="URL", help="Use Spark: local[2], a cluster's master, or sc://host.")]
