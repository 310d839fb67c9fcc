"""`mine` and `profile`: the functions that read a source."""

import json
import time
import uuid
from dataclasses import asdict, fields
from datetime import UTC, datetime
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack

from basketql.api.delivering import publish_stored, store_or_set_aside
from basketql.api.guards import Guards
from basketql.api.on_spark import spark_for
from basketql.common.errors import InputError, LimitError
from basketql.common.files import FilePath, mark_of
from basketql.common.progress import Progress, Step
from basketql.common.results import SourceSummary, Summary
from basketql.common.wording import counted
from basketql.db.background import Background
from basketql.db.databases import Location, looks_like_url
from basketql.db.session import ShowSql
from basketql.encode.job import SourceLike, open_job, options_to_read, warn
from basketql.mining.mined import Mined
from basketql.mining.miner import mine_baskets
from basketql.options.job_file import configurable
from basketql.options.settings import (
    DEFAULT_ALPHA,
    DEFAULT_MAX_ITEMSETS,
    DEFAULT_MAX_RULES,
    DEFAULT_NAME,
    DEFAULT_SCHEMA,
    DEFAULT_WAIT,
    MINING_ONLY,
    Day,
    Names,
    Resources,
    Settings,
    seconds,
    whole_number,
)
from basketql.options.signatures import keywords_of
from basketql.options.source import MiningSourceArguments, SourceArguments, SourceOptions
from basketql.publishing.choice import find_target
from basketql.read.readers.files import files_of, files_read
from basketql.store.keys import checked_key
from basketql.store.save import Parcel

if TYPE_CHECKING:
    from basketql.common.results import Profile

_FEWEST_TRUSTED_BASKETS = 5


@configurable
@keywords_of(SourceOptions)
def mine(
    source: SourceLike = None,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    min_confidence: float | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_antecedent: int | None = None,
    max_consequent: int | None = None,
    max_basket_size: int | None = None,
    max_itemsets: int = DEFAULT_MAX_ITEMSETS,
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
    **reading: Unpack[MiningSourceArguments],
) -> Summary:
    """Mine the baskets in `source`, and store the itemsets and rules in `db` as a new run.

    `source` is a path, a pattern, a URL, a DuckDB connection, a frame or a list of baskets. Without one, `table` is
    looked up in `db`, which is a path or a DuckDB connection.
    `min_support` is 0.01 unless `min_count` is given, and `min_confidence` 0.5 unless `min_lift` or `significant` is.
    `show_sql` prints each statement, or passes it to a function.
    """
    arguments = dict(locals())
    started = time.perf_counter()
    options = SourceOptions(**reading)
    settings = _settings(arguments, options)
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"--name must be text that is not empty, not {name!r}.")
    key = None if key is None else checked_key(key)
    keep = None if keep is None else whole_number("keep", keep)
    min_rules, wait = whole_number("min_rules", min_rules or 0, least=0), seconds("wait", wait)
    spark = spark_for(source, spark, options, settings)
    target = None if publish is None else find_target(publish, schema, wait, has_spark=spark is not None)
    guards = Guards(name, key, bool(key or keep or target), max_lag, min_baskets, options)
    resources, to_spark = Resources(memory_limit, threads, temp_dir), str(target).startswith("spark:")
    with open_job(source, options, db, resources, show_sql, progress, spark, to_spark) as job:
        engine, db, progress = job.engine, job.db, job.progress
        engine.wait = wait
        guards.check_key(job, schema, target)
        encoded, read = job.read(settings, guards.check_lag)
        guards.check_baskets(read.basket_count + read.holdout_basket_count)
        mined = mine_baskets(engine, encoded, settings, progress)

        if mined.rule_count < min_rules:
            found = f"{counted(mined.rule_count, 'rule')} from {counted(read.basket_count, 'basket')}"
            raise LimitError(f"The run has {found}, and --min-rules asks for {min_rules:,}. Nothing was stored.")

        progress(Step("Saving", counted(mined.rule_count, "rule")))
        run_uuid = str(uuid.uuid4())
        job_settings = {"keep": keep, "inputs": list(map(mark_of, [*files_read(source, options), *files_of(config)]))}
        run = {
            "run_uuid": run_uuid,
            "name": name,
            "key": key,
            **_run_values(options, settings, read, mined, job_settings),
        }
        parcel = Parcel(run, mined.contents, keep, guards.refuses_thin)
        with Background(engine.local) as background:
            best_rules = background.start(mined.best_rules)
            stored = store_or_set_aside(job, schema, parcel, wait, target)
        progress(Step("Saving", f"run {stored.run.run_id}", done=True))
        published = publish_stored(job, parcel, target) if target else None
    read.warnings.extend(warn(_warnings(mined.min_count)))
    return Summary(
        **vars(read),
        run_id=stored.run.run_id,
        key=key,
        dropped_runs=stored.dropped,
        published=published,
        run_uuid=run_uuid,
        name=name,
        is_targeted=settings.is_targeted,
        min_count=mined.min_count,
        frequent_item_count=mined.frequent_item_count,
        itemset_count=mined.itemset_count,
        itemsets_by_size=mined.itemsets_by_size,
        rule_count=mined.rule_count,
        segments=mined.segments,
        exclusion_count=mined.exclusion_count,
        holding_count=mined.holding_count,
        best_rules=best_rules.result(),
        hints=mined.hints,
        seconds=round(time.perf_counter() - started, 3),
    )


@keywords_of(SourceOptions, but=MINING_ONLY)
def profile(
    source: SourceLike = None,
    *,
    max_basket_size: int | None = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
    **reading: Unpack[SourceArguments],
) -> "Profile":
    """Describe the baskets in `source`, to help choose thresholds. Nothing is stored, so `schema` is not used."""
    from basketql.use.profile import profile_baskets

    settings = Settings(max_basket_size=max_basket_size)
    resources = Resources(memory_limit, threads, temp_dir)
    with open_job(source, options_to_read(reading), db, resources, show_sql, progress) as job:
        encoded, read = job.read(settings)
        job.progress(Step("Profile", "counting items and pairs"))
        return profile_baskets(job.engine, encoded, read)


def _settings(arguments: dict[str, Any], options: SourceOptions) -> Settings:
    settings = Settings(**{field.name: arguments[field.name] for field in fields(Settings)})
    if settings.min_customers and options.customer is None:
        raise InputError("--min-customers needs the column of customers. Name it with --customer.")
    if settings.holdout_from and options.time is None:
        raise InputError("--holdout-from needs the column of dates. Name it with --time.")
    if options.by is not None and settings.top:
        raise InputError("--top does not go with --by: each segment would need a count of its own.")
    return settings


def _run_values(
    options: SourceOptions, settings: Settings, read: SourceSummary, mined: Mined, job_settings: dict[str, Any]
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
        "is_targeted": settings.is_targeted,
        "is_cut_short": mined.found.is_cut_short,
        "settings": json.dumps(
            {**vars(options), **chosen, "catalog": catalog, **vars(settings), **job_settings},
            ensure_ascii=False,
            default=str,
        ),
        "line_counts": json.dumps({**asdict(read.lines), **{name: getattr(read, name) for name in left_out}}),
    }


def _warnings(min_count: int) -> list[str]:
    if min_count >= _FEWEST_TRUSTED_BASKETS:
        return []
    return [
        f"The minimum count is {min_count}, which is below {_FEWEST_TRUSTED_BASKETS}: rules that rest on so few "
        "baskets are often chance. Raise --min-count or --min-support."
    ]
