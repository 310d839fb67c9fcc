"""What each warehouse needs to be told in its own way. The others get standard SQL, and no settings."""

import re
from typing import NamedTuple


class Manners(NamedTuple):
    """{0} stands for a column or a date."""

    # Start a read-only snapshot, which is never committed.
    to_begin: tuple[str, ...] = ()
    # These also work within a caller's transaction, and `to_end` undoes those that a rollback does not.
    to_set_up: tuple[str, ...] = ()
    to_end: tuple[str, ...] = ()
    # Text that is equal only to the same bytes, and NULL if it is empty.
    exact_text: str = "nullif({0}, '')"
    # A time with a zone in UTC. Without a way to say that, a window is applied after the lines are read.
    in_utc: str | None = None
    day: str = "'{0}'"
    # Whether a subquery may have neither WITH nor a bare ORDER BY.
    has_plain_subqueries: bool = False
    # Whether a name in WHERE means a result of the SELECT before it means a column.
    prefers_aliases: bool = False


_MYSQL = Manners(
    ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", "START TRANSACTION WITH CONSISTENT SNAPSHOT"),
    ("SET @basketql_zone = @@session.time_zone", "SET SESSION time_zone = '+00:00'"),
    ("SET SESSION time_zone = @basketql_zone",),
    exact_text="nullif(CAST({0} AS BINARY), '')",
)
_TYPED_DAYS = Manners(day="DATE '{0}'")
MANNERS = {
    "postgresql": Manners(
        ("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ",),
        (
            "SET TRANSACTION READ ONLY",
            "SELECT set_config('TimeZone', 'UTC', true), set_config('DateStyle', 'ISO', true), "
            "set_config('extra_float_digits', '1', true), set_config('client_encoding', 'UTF8', true)",
        ),
        exact_text="nullif({0}::text COLLATE \"C\", '')",
        in_utc="{0}",
    ),
    "mysql": _MYSQL,
    "mariadb": _MYSQL,
    "oracle": Manners(("SET TRANSACTION READ ONLY",), exact_text="{0}", day="DATE '{0}'"),
    # It has no SET TRANSACTION.
    "redshift": Manners(("BEGIN READ ONLY",), in_utc="timezone('UTC', {0})"),
    "snowflake": Manners(in_utc="CAST(convert_timezone('UTC', {0}) AS TIMESTAMP_NTZ)"),
    "bigquery": Manners(in_utc="{0}"),
    "mssql": Manners(
        exact_text="nullif(CAST({0} AS VARBINARY(8000)), 0x)",
        in_utc="CAST(switchoffset({0}, 0) AS DATETIME2)",
        # Compared with a DATETIME, bare text would be read in the order of the login's language.
        day="CAST('{0}' AS DATE)",
        has_plain_subqueries=True,
    ),
    **dict.fromkeys(("clickhouse", "clickhousedb"), Manners(prefers_aliases=True)),
    **dict.fromkeys(("trino", "awsathena"), _TYPED_DAYS),
}
_TOKEN = re.compile(r"""--.*|/\*[\s\S]*?\*/|'[^']*'|"[^"]*"|\[[^]]*]|[()]|\w+""")


def as_plain_subquery(query: str) -> tuple[str, str]:
    """A query's WITH, which must open each statement that uses it, and the rest as a subquery may have it."""
    query = query.strip().strip(";")
    depth, words = 0, []
    for token in _TOKEN.finditer(query):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth and token[0].isalpha():
            words.append((token[0].upper(), token.start()))
    start = next((start for word, start in words if word == "SELECT"), 0) if words and words[0][0] == "WITH" else 0
    outer = {word for word, place in words if place >= start}
    is_bare = "ORDER" in outer and outer.isdisjoint({"TOP", "OFFSET"})
    return query[:start], query[start:] + "\nOFFSET 0 ROWS" * is_bare
