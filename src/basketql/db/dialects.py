"""The few words of SQL that the engines spell differently. Templates know them as `w`."""

from typing import NamedTuple


class Words(NamedTuple):
    size: str = "len"
    unnest: str = "unnest"
    array: str = "list_value"
    but: str = "EXCLUDE"
    div: str = "//"
    bytewise: str = 'COLLATE "binary"'
    inlined: str = "NOT MATERIALIZED "
    # Around a subquery whose rows are few enough to come to DuckDB, where the rest of the statement runs.
    gathered: str = ""
    end: str = ""
    # On Spark, around a subquery that runs in DuckDB, and whose rows are sent along.
    sent: str = ""
    end_sent: str = ""
    # Ends the name of the engine's own version of a template.
    suffix: str = ""
    is_spark: bool = False


DUCKDB = Words()
SPARK = Words(
    size="size",
    unnest="explode",
    array="array",
    but="EXCEPT",
    div="div",
    bytewise="COLLATE UTF8_BINARY",
    inlined="",
    gathered="/*gather*/",
    end="/*end*/",
    sent="/*send*/",
    end_sent="/*sent*/",
    suffix=".spark",
    is_spark=True,
)
