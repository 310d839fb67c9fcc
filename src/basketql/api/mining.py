"""`mine` and `profile`: the functions that read a source."""

import json
import time
import uuid
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Unpack

from basketql.api.reading import SourceLike, open_job
from basketql.engines.databases import Location
from basketql.engines.session import ShowSql
from basketql.engines.sideline import Sideline
from basketql.errors import InputError
from basketql.mining.miner import mine_baskets
from basketql.progress import Progress, Step
from basketql.results import Profile, Summary
from basketql.settings import (
    DEFAULT_CONFIDENCE,
    DEFAULT_MAX_ITEMSETS,
    DEFAULT_MAX_RULES,
    DEFAULT_NAME,
    DEFAULT_SCHEMA,
    FilePath,
    Resources,
    Settings,
)
from basketql.signatures import keywords_of
from basketql.sources.options import SourceArguments, SourceOptions
from basketql.store.save import RunValues, save_run
from basketql.store.store import check_writable
from basketql.wording import counted

_FEWEST_TRUSTED_BASKETS = 5


@keywords_of(SourceOptions)
def mine(
    source: SourceLike = None,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    min_confidence: float = DEFAULT_CONFIDENCE,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_antecedent: int | None = None,
    max_consequent: int | None = None,
    max_basket_size: int | None = None,
    max_itemsets: int = DEFAULT_MAX_ITEMSETS,
    max_rules: int = DEFAULT_MAX_RULES,
    name: str = DEFAULT_NAME,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
    **reading: Unpack[SourceArguments],
) -> Summary:
    """Mine the baskets in `source`, and store the itemsets and rules in `db` as a new run.

    `source` is a path, a pattern, a URL, a DuckDB connection, a frame or a list of baskets. Without one, `table` is
    looked up in `db`, which is a path or a DuckDB connection.
    `min_support` is 0.01 unless `min_count` is given. `show_sql` prints each statement, or passes it to a function.
    """
    started = time.perf_counter()
    options = SourceOptions(**reading)
    settings = Settings(
        min_support=min_support,
        min_count=min_count,
        min_confidence=min_confidence,
        min_lift=min_lift,
        max_length=max_length,
        max_antecedent=max_antecedent,
        max_consequent=max_consequent,
        max_basket_size=max_basket_size,
        max_itemsets=max_itemsets,
        max_rules=max_rules,
    )
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"--name must be text that is not empty, not {name!r}.")
    with open_job(source, options, db, Resources(memory_limit, threads, temp_dir), show_sql, progress) as job:
        engine, db, progress = job.engine, job.db, job.progress
        check_writable(db, schema, engine.session)
        encoded, read = job.read(settings.max_basket_size)
        mined = mine_baskets(engine, encoded, settings, progress)

        progress(Step("Saving", counted(mined.rules.rows, "rule")))
        run_uuid = str(uuid.uuid4())
        run: RunValues = {
            "run_uuid": run_uuid,
            "name": name,
            "finished_at": datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S.%f"),
            "source": read.source,
            "basket_count": read.basket_count,
            "item_count": read.item_count,
            "min_count": mined.frequent.min_count,
            "min_confidence": settings.min_confidence,
            "itemset_count": mined.itemset_count,
            "rule_count": mined.rules.rows,
            "settings": json.dumps(
                {
                    **asdict(options),
                    "layout": read.layout,
                    "basket": read.basket,
                    "item": read.item,
                    **asdict(settings),
                },
                ensure_ascii=False,
            ),
            "line_counts": json.dumps(
                {**asdict(read.lines), "large_baskets": read.large_baskets, "return_baskets": read.return_baskets}
            ),
        }
        with Sideline(engine) as sideline:
            sideline.start(mined.best_rules)
            run_id = save_run(engine, db, schema, run, mined.contents(), progress)
        progress(Step("Saving", f"run {run_id}", done=True))
    read.warnings.extend(_warnings(mined.frequent.min_count))
    return Summary(
        **vars(read),
        run_id=run_id,
        run_uuid=run_uuid,
        name=name,
        min_count=mined.frequent.min_count,
        frequent_item_count=mined.frequent.items.rows,
        itemset_count=mined.itemset_count,
        itemsets_by_size={level.size: level.rows for level in mined.levels},
        rule_count=mined.rules.rows,
        best_rules=sideline.results[0],
        hints=mined.hints,
        seconds=round(time.perf_counter() - started, 3),
    )


@keywords_of(SourceOptions)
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
) -> Profile:
    """Describe the baskets in `source`, to help choose thresholds. Nothing is stored, so `schema` is not used."""
    from basketql.mining.profile import profile_baskets

    settings = Settings(max_basket_size=max_basket_size)
    resources = Resources(memory_limit, threads, temp_dir)
    with open_job(source, SourceOptions(**reading), db, resources, show_sql, progress) as job:
        encoded, read = job.read(settings.max_basket_size)
        job.progress(Step("Profile", "counting items and pairs"))
        return profile_baskets(job.engine, encoded, read)


def _warnings(min_count: int) -> list[str]:
    if min_count >= _FEWEST_TRUSTED_BASKETS:
        return []
    return [
        f"The minimum count is {min_count}, which is below {_FEWEST_TRUSTED_BASKETS}: rules that rest on so few "
        "baskets are often chance. Raise --min-count or --min-support."
    ]
