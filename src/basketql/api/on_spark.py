"""Which runs go to Spark, and what they cannot do there."""

from typing import Any

from basketql.common.errors import InputError
from basketql.db.spark_session import is_from_spark
from basketql.options.settings import Settings, option
from basketql.options.source import SourceOptions

_ONLY_IN_DUCKDB = (
    *("item_name", "exclude_item", "fold_case", "category", "catalog", "catalog_table", "customer", "value"),
    *("header", "separator", "item_separator", "encoding", "sheet", "decimal", "date_format", "bins"),
    *("if_", "then", "holdout", "holdout_from", "folds", "exclusions"),
)


def spark_for(source: Any, spark: Any, options: SourceOptions, settings: Settings) -> Any:
    """The URL or the session to mine on, if any."""
    if is_from_spark(source):
        own = source if hasattr(source, "catalog") and not hasattr(source, "sparkSession") else source.sparkSession
        if spark is not None and spark is not own:
            raise InputError("The source has a SparkSession of its own. Leave out --spark.")
        spark = own
    if spark is None:
        return None
    given = vars(options) | vars(settings)
    refused = [
        option(name)
        for name in _ONLY_IN_DUCKDB
        if given[name] is not None and (given[name] is not False or name == "header")
    ]
    refused += [f"--layout {options.layout}"] * (options.layout not in (None, "lines"))
    if refused:
        raise InputError(f"On Spark, basketql does not have {', '.join(refused)}. Use --query, or mine in DuckDB.")
    return spark
