"""`mine` and `profile`: the functions that read a source."""

import json
import sys
import time
import uuid
from dataclasses import asdict
from datetime import UTC, datetime

from basketql.engines.databases import Location
from basketql.engines.duckdb_engine import Engine, open_engine
from basketql.engines.session import ShowSql
from basketql.engines.sideline import Sideline
from basketql.errors import InputError
from basketql.mining.encode import Encoded, encode
from basketql.mining.miner import mine_baskets
from basketql.progress import Progress, Step
from basketql.results import Profile, SourceSummary, Summary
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
from basketql.sources.open import open_lines
from basketql.sources.options import SourceOptions
from basketql.store.save import RunValues, save_run
from basketql.store.store import check_writable, resolve_db
from basketql.wording import counted

_FEWEST_TRUSTED_BASKETS = 5


def mine(
    source: Location | None = None,
    *,
    table: str | None = None,
    query: str | None = None,
    basket: str | None = None,
    item: str | None = None,
    where: str | None = None,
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
) -> Summary:
    """Mine the order lines in `source`, and store the itemsets and rules in `db` as a new run.

    `source` and `db` are each a path or an open DuckDB connection. Without a source, `table` is looked up in `db`.
    `min_support` is 0.01 unless `min_count` is given. `show_sql` prints each statement, or passes it to a function.
    """
    started = time.perf_counter()
    options = SourceOptions(table, query, basket, item, where)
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
    db = resolve_db(db)
    progress = progress or _stay_silent
    with open_engine(Resources(memory_limit, threads, temp_dir), _sql_printer(show_sql)) as engine:
        check_writable(db, schema, engine.session)
        encoded, read = _read(engine, source, db, options, settings, progress)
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
                {**asdict(options), "basket": read.basket, "item": read.item, **asdict(settings)}, ensure_ascii=False
            ),
            "line_counts": json.dumps({**asdict(read.lines), "large_baskets": read.large_baskets}),
        }
        with Sideline(engine) as sideline:
            sideline.start(mined.best_rules)
            run_id = save_run(engine, db, schema, run, mined.contents(), progress)
        progress(Step("Saving", f"run {run_id}", done=True))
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
        warnings=_warnings(mined.frequent.min_count),
        hints=mined.hints,
        seconds=round(time.perf_counter() - started, 3),
    )


def profile(
    source: Location | None = None,
    *,
    table: str | None = None,
    query: str | None = None,
    basket: str | None = None,
    item: str | None = None,
    where: str | None = None,
    max_basket_size: int | None = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Profile:
    """Describe the baskets in `source`, to help choose thresholds. Nothing is stored, so `schema` is not used."""
    from basketql.mining.profile import profile_baskets

    options = SourceOptions(table, query, basket, item, where)
    settings = Settings(max_basket_size=max_basket_size)
    progress = progress or _stay_silent
    with open_engine(Resources(memory_limit, threads, temp_dir), _sql_printer(show_sql)) as engine:
        encoded, read = _read(engine, source, resolve_db(db), options, settings, progress)
        progress(Step("Profile", "counting items and pairs"))
        return profile_baskets(engine, encoded, read)


def _read(
    engine: Engine,
    source: Location | None,
    db: Location,
    options: SourceOptions,
    settings: Settings,
    progress: Progress,
) -> tuple[Encoded, SourceSummary]:
    if source is None and options.table is None and options.query is None:
        raise InputError("Name the order lines: a file, or --table for a table in --db.")
    progress(Step("Baskets", "reading lines"))
    with open_lines(engine, db if source is None else source, options) as lines:
        encoded = encode(engine, lines.relation, settings.max_basket_size)
    if not encoded.lines.read:
        raise InputError(f"There are no rows in {lines.source}{' that pass --where' if options.where else ''}.")
    if not encoded.basket_count:
        if encoded.large_baskets:
            raise InputError(f"--max-basket-size {settings.max_basket_size} leaves out every basket of {lines.source}.")
        raise InputError(f'No line of {lines.source} has a basket id in "{lines.basket}".')
    if not encoded.item_counts.rows:
        raise InputError(f'No line of {lines.source} has an item in "{lines.item}".')
    progress(
        Step(
            "Baskets",
            f"{counted(encoded.basket_count, 'basket')} from {counted(encoded.lines.read, 'line')}",
            done=True,
        )
    )
    read = SourceSummary(
        source=lines.source,
        basket=lines.basket,
        item=lines.item,
        basket_count=encoded.basket_count,
        item_count=encoded.item_counts.rows,
        respelled_items=lines.respelled_items,
        large_baskets=encoded.large_baskets,
        lines=encoded.lines,
    )
    return encoded, read


def _warnings(min_count: int) -> list[str]:
    if min_count >= _FEWEST_TRUSTED_BASKETS:
        return []
    return [
        f"The minimum count is {min_count}, which is below {_FEWEST_TRUSTED_BASKETS}: rules that rest on so few "
        "baskets are often chance. Raise --min-count or --min-support."
    ]


def _sql_printer(show_sql: bool | ShowSql) -> ShowSql | None:
    if callable(show_sql):
        return show_sql
    return (lambda sql: print(f"{sql.rstrip(';')};\n", file=sys.stderr)) if show_sql else None


def _stay_silent(step: Step) -> None:
    pass
