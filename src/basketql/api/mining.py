"""`mine`: from a source to a stored run."""

import json
import time
import uuid
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from os import PathLike
from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.api.delivering import publish_stored, store_or_set_aside
from basketql.api.guards import Guards
from basketql.api.summary import Summary
from basketql.common.errors import InputError
from basketql.common.files import FilePath, mark_of
from basketql.common.progress import Progress, Step
from basketql.common.results import SourceSummary
from basketql.common.wording import counted
from basketql.db.background import Background
from basketql.db.databases import Location, looks_like_url
from basketql.db.session import ShowSql
from basketql.db.spark_session import is_from_spark
from basketql.encode.workspace import SourceLike, warn
from basketql.mining.finished_run import FinishedRun
from basketql.mining.miner import mine_baskets
from basketql.mining.stored_findings import WithFindings
from basketql.options.declaration import check_on_spark
from basketql.options.settings import (
    DEFAULT_ALPHA,
    DEFAULT_MAX_RULES,
    DEFAULT_NAME,
    DEFAULT_SCHEMA,
    DEFAULT_WAIT,
    Settings,
)
from basketql.options.source import SourceOptions
from basketql.options.values import Day, Names
from basketql.publishing.choice import find_target
from basketql.read.column_names import as_typed
from basketql.read.readers.files import files_of, files_read
from basketql.store.keys import checked_key
from basketql.store.writer import RunToSave

_FEWEST_TRUSTED_BASKETS = 5


def _mine(call: Call, source: SourceLike, spark: Any) -> Summary:
    started = time.perf_counter()
    options, settings, job_options, schema = call.options, call.settings, call.job_options, call.schema
    name, keep, wait, publish = job_options.name, job_options.keep, job_options.wait, job_options.publish
    key = None if job_options.key is None else checked_key(job_options.key)
    spark = _spark_for(source, spark)
    if spark is not None:
        check_on_spark(options, settings, job_options, call.resources)
    target = None if publish is None else find_target(publish, schema, wait, has_spark=spark is not None)
    guards = Guards(job_options, key, options.last_day)
    with call.open_workspace(source, spark, to_spark=bool(target and target.is_on_spark)) as work:
        engine, progress = work.engine, work.progress
        engine.local.wait = wait
        guards.check_key(work, schema, target)
        baskets, read = work.read(settings, guards.check_lag)
        guards.check_baskets(read.basket_count + read.holdout_basket_count)
        mined = mine_baskets(baskets, settings, progress)
        guards.check_rules(mined.rule_count, read.basket_count)

        progress(Step("Saving", counted(mined.rule_count, "rule")))
        run_uuid = str(uuid.uuid4())
        inputs = list(map(mark_of, [*files_read(source, options), *files_of(job_options.config)]))
        advice = {"advice": mined.hints} if mined.hints and not mined.rule_count else {}
        values = _run_values(options, settings, read, mined, {"keep": keep, "inputs": inputs, **advice})
        run = {"run_uuid": run_uuid, "name": name, "key": key, **values}
        with Background(engine.local) as background:
            contents = WithFindings(mined.contents, background.start(mined.find_findings))
            to_save = RunToSave(run, contents, keep, guards.refuses_thin)
            stored = store_or_set_aside(work, schema, to_save, wait, target)
        progress(Step("Saving", f"run {stored.run.run_id}", done=True))
        published = publish_stored(work, to_save, target) if target else None
    read.warnings.extend(warn(_warnings(mined.min_count)))
    return Summary(
        **vars(read),
        run_id=stored.run.run_id,
        key=key,
        dropped_runs=stored.dropped,
        published=published,
        run_uuid=run_uuid,
        name=name,
        is_targeted=not settings.stores_all_itemsets,
        min_count=mined.min_count,
        frequent_item_count=mined.frequent_item_count,
        itemset_count=mined.itemset_count,
        itemsets_by_size=mined.itemsets_by_size,
        rule_count=mined.rule_count,
        segments=mined.segments,
        companion_counts=mined.companion_counts,
        exclusion_count=mined.exclusion_count,
        holding_count=mined.holding_count,
        finding_count=len(contents.pooled),
        best_rules=contents.best_rules(),
        hints=[*mined.hints, *_hints(read, settings, mined, bool(contents.pooled))],
        seconds=round(time.perf_counter() - started, 3),
    ).stored_in(work.db, schema)


def _spark_for(source: SourceLike, spark: Any) -> Any:
    """The URL or the session to mine on, if any."""
    if not is_from_spark(source):
        return spark
    own = source if hasattr(source, "catalog") and not hasattr(source, "sparkSession") else source.sparkSession
    if spark is not None and spark is not own:
        raise InputError("The source has a SparkSession of its own. Leave out --spark.")
    return own


def _run_values(
    options: SourceOptions, settings: Settings, read: SourceSummary, mined: FinishedRun, job_settings: dict[str, Any]
) -> dict[str, Any]:
    chosen = {name: getattr(read, name) for name in ("layout", "basket", "item")}
    catalog = options.catalog
    if catalog is not None:
        # It may be a frame, or a URL with a password.
        catalog = str(catalog) if isinstance(catalog, str | PathLike) and not looks_like_url(str(catalog)) else "given"
    left_out = (
        "large_baskets",
        "return_baskets",
        "future_baskets",
        "records_without_outcome",
        "uncatalogued_items",
        "uncategorized_items",
    )
    copied = ("source", "basket_count", "item_count", "since", "until", "first_time", "last_time")
    return {
        **{name: getattr(read, name) for name in copied},
        "finished_at": datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f"),
        "holdout_basket_count": read.holdout_basket_count or None,
        "min_count": mined.min_count,
        "min_confidence": settings.min_confidence,
        "itemset_count": mined.itemset_count,
        "rule_count": mined.rule_count,
        "basket_sizes": mined.basket_sizes,
        "size_classes": mined.size_classes,
        "is_targeted": not settings.stores_all_itemsets,
        "is_cut_short": mined.is_cut_short,
        "settings": json.dumps(
            {**vars(options), **chosen, "catalog": catalog, **vars(settings), **job_settings},
            ensure_ascii=False,
            default=str,
        ),
        "line_counts": json.dumps({**asdict(read.lines), **{name: getattr(read, name) for name in left_out}}),
    }


def _hints(read: SourceSummary, settings: Settings, mined: FinishedRun, has_findings: bool) -> Iterator[str]:
    if mined.rule_count and not has_findings and settings.confidence and not settings.significant:
        yield "A rule of lower confidence may stand out. --significant, without --min-confidence, tests them all."
    if (column := read.unused_customer_column) and (mined.rule_count or mined.exclusion_count):
        yield (
            f'"{column}" seems to name customers, whose repeated baskets count as independent evidence. '
            f"Add --customer {as_typed(column)} to allow for one customer's habit."
        )


def _warnings(min_count: int) -> list[str]:
    if min_count >= _FEWEST_TRUSTED_BASKETS:
        return []
    return [
        f"The minimum count is {min_count}, which is below {_FEWEST_TRUSTED_BASKETS}: rules that rest on so few "
        "baskets are often chance. Raise --min-count or --min-support."
    ]


@implemented_by(_mine)
def mine(  # type: ignore[empty-body]
    source: SourceLike = None,
    *,
    table: str | None = None,
    query: str | None = None,
    where: str | None = None,
    layout: str | None = None,
    basket: Names = None,
    item: str | int | None = None,
    quantity: str | int | None = None,
    item_name: str | int | None = None,
    exclude_item: Names = None,
    fold_case: bool = False,
    exact_items: bool = False,
    header: bool | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    date_format: str | None = None,
    bins: Names = None,
    time: str | int | None = None,
    since: Day | None = None,
    until: Day | None = None,
    last: str | None = None,
    category: Names = None,
    catalog: Any = None,
    catalog_table: str | None = None,
    catalog_key: str | None = None,
    by: str | int | None = None,
    customer: str | int | None = None,
    value: str | int | None = None,
    min_support: float | None = None,
    min_count: int | None = None,
    min_confidence: float | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_antecedent: int | None = None,
    max_consequent: int | None = None,
    max_basket_size: int | None = None,
    max_itemsets: int | None = None,
    max_rules: int = DEFAULT_MAX_RULES,
    top: int | None = None,
    if_: Names = None,
    then: Names = None,
    statistics: bool = False,
    non_redundant: bool = False,
    significant: bool = False,
    alpha: float = DEFAULT_ALPHA,
    min_customers: int | None = None,
    holdout: float | None = None,
    holdout_from: Day | None = None,
    folds: int | None = None,
    seed: int = 0,
    kinds: bool = False,
    exclusions: bool = False,
    companions: int | None = None,
    name: str = DEFAULT_NAME,
    key: Day | None = None,
    keep: int | None = None,
    min_rules: int | None = None,
    min_baskets: int | None = None,
    max_lag: str | int | None = None,
    wait: float = DEFAULT_WAIT,
    publish: FilePath | None = None,
    config: FilePath | None = None,
    spark: Any = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Summary:
    """Mine the baskets in `source`, and store the itemsets and rules in `db` as a new run.

    `source` is a path, a pattern, a URL, a DuckDB connection, a frame or a list of baskets. Without one, `table` is
    looked up in `db`, which is a path, a DuckDB connection or ":memory:".
    `min_support` is 0.01 unless `min_count` is given, and `min_confidence` 0.5 unless `min_lift` or `significant` is.
    `show_sql` prints each statement, or passes it to a function.
    """
