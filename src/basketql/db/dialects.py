"""The few things that the engines spell differently. A template knows its engine's as `dialect`."""

from typing import NamedTuple


class Dialect(NamedTuple):
    """A template called x.`name`.sql takes the place of x.sql. {0} stands for an argument."""

    name: str = "duckdb"
    size: str = "len"
    unnest: str = "unnest"
    array: str = "list_value"
    concat: str = "list_concat"
    overlap: str = "list_has_any"
    but: str = "EXCLUDE"
    div: str = "//"
    bytewise: str = 'COLLATE "binary"'
    inlined: str = "NOT MATERIALIZED "
    timestamp: str = "TIMESTAMP"
    in_utc: str = "timezone('UTC', {0})"
    float_as_text: str = "regexp_replace(nullif({0}, 'nan')::STRING, '[.]0$', '')"
    # A number below 2 ** 64 from a text, the same in every engine.
    stable_hash: str = "md5_number_lower({0})"
    # A basket's ids are sorted where the counting needs that, and its rows put in order as far as that is cheap.
    sorted_ids: str = "{0}"
    largest_first: str = "ORDER BY least({0}, 255)::UTINYINT DESC"


DUCKDB = Dialect()
SPARK = Dialect(
    name="spark",
    size="size",
    unnest="explode",
    array="array",
    concat="concat",
    overlap="arrays_overlap",
    but="EXCEPT",
    div="div",
    bytewise="COLLATE UTF8_BINARY",
    inlined="",
    timestamp="TIMESTAMP_NTZ",
    # Going through the session's time zone would merge the two hours at the end of summer time.
    in_utc="timestampadd(MICROSECOND, unix_micros({0}), TIMESTAMP_NTZ '1970-01-01')",
    # Spark writes 4.0E12 where DuckDB writes all the digits.
    float_as_text="CASE WHEN abs({0}) BETWEEN 1e-4 AND 9.1e15 "
    "THEN regexp_replace({0}::STRING::DECIMAL(38, 21)::STRING, '[.]?0+$', '') "
    f"ELSE {DUCKDB.float_as_text} END",
    # The last eight bytes of the digest, from the lowest.
    stable_hash=f"conv(regexp_replace(md5({{0}}), '^{'.' * 16}{'(..)' * 8}', '$8$7$6$5$4$3$2$1'), 16, 10)::DECIMAL(20)",
    sorted_ids="sort_array({0})",
    largest_first="SORT BY {0} DESC",
)
