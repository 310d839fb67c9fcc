"""`recommend`: the best next items for one basket, or for every basket of a source."""

import os
from dataclasses import replace
from numbers import Integral
from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.api.listings import check_listing, finish_listing
from basketql.api.summary import RunLike, takes_summaries
from basketql.common.errors import InputError
from basketql.common.files import FilePath
from basketql.common.progress import Progress, Step
from basketql.common.wording import counted
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.options.settings import DEFAULT_SCHEMA, Settings
from basketql.options.values import Day, Names, names_of, whole_number
from basketql.read.readers.files import files_read
from basketql.store.store import open_store, resolve_db
from basketql.store.stored_run import find_run, inputs_of
from basketql.use.recommend import stored as recommendations
from basketql.use.recommend.matching import Matching
from basketql.use.recommend.one_basket import Question, for_items
from basketql.use.recommend.scoring import score_baskets
from basketql.use.rows import Rows
from basketql.use.show.listings import Look, recommendation_table

_LOOK = Look("recommendation", recommendation_table)
_ITEMS_FOR_EACH_BASKET = 5
_DATA_FILES = (".csv", ".tsv", ".gz", ".parquet", ".jsonl", ".xlsx", ".duckdb")


def _recommend(
    call: Call,
    items: Any,
    run: int | str | None,
    segment: str | None,
    limit: int | None,
    format: str | None,
    output: FilePath | None,
    raw: bool,
) -> Rows:
    check_listing(limit, format, output)
    options, db, schema = call.options, resolve_db(call.db), call.schema
    # An array, or a column of a frame, is one basket if it holds names.
    if getattr(items, "ndim", 0) == 1 and not options.given() and all(isinstance(x, str | Integral) for x in items):
        items = names_of(items)
    spelling = {"fold_case": options.fold_case, "exact_items": options.exact_items}
    if _are_items(items, has_source_options=any(each.name not in spelling for each, _ in options.given())):
        chosen, listing = for_items(Question(db, schema, run, segment, **spelling), names_of(items), limit)
        return finish_listing(Rows(db, schema, listing, _LOOK, [chosen], limit, listing.notes), format, output, raw)

    options.refuse(["bins"], "Numbers are put in the ranges that the run made")
    if options.layout == "attributes":
        options = replace(options, bins=0)
    noun = "basket" if options.customer is None else "customer"
    if options.customer is not None:
        if options.layout not in (None, "lines") or options.basket:
            raise InputError("--customer makes all of a customer's lines one basket. Leave out --basket and --layout.")
        options = replace(options, basket=options.customer, customer=None)
    most = whole_number("limit", _ITEMS_FOR_EACH_BASKET if limit is None else limit, most=10_000)
    source = items[0] if _is_one_name(items) else items
    files = files_read(source, options)
    with call._replace(options=options).open_workspace(source) as work:
        engine = work.engine.local
        with open_store(db, schema, engine.session) as store:
            if output is not None:
                inputs_of(store, *files).check(output)
            chosen = find_run(store, run)
            offers = recommendations.bring_offers(engine, chosen, segment)
        baskets, read = work.read(Settings())
        against = counted(offers.rules.rows, "rule")
        work.progress(Step("Scoring", f"{counted(read.basket_count, 'basket')} against {against}"))
        scored = score_baskets(baskets, offers, Matching.of(chosen, **spelling), most)
        served = engine.count(scored, "rank = 1")
        listing = recommendations.save(engine, db, schema, chosen, scored, work.progress)
    note = (
        f"{served:,} of {counted(read.basket_count, noun)} got {counted(scored.rows, 'recommendation')} "
        f"from run {chosen.run_id}. They are in {schema}.recommendations."
    )
    notes = [*read.warnings, note, *[recommendations.why_nothing(chosen, "any basket")] * (not served)]
    return finish_listing(Rows(db, schema, listing, _LOOK, [chosen], None, notes, files), format, output, raw)


def _is_one_name(items: object) -> bool:
    return isinstance(items, list | tuple) and len(items) == 1 and isinstance(items[0], str)


def _are_items(items: Any, has_source_options: bool) -> bool:
    """One name is a source if it is a file, a pattern of files, a URL or standard input, or has options of a source."""
    if items is None:
        if not has_source_options:
            raise InputError("Name the items of a basket, or a source of baskets.")
        return False
    if isinstance(items, str) or _is_one_name(items):
        [name] = names_of(items)
        looks_like_file = "." in name and (os.path.isfile(os.path.expanduser(name)) or name.endswith(_DATA_FILES))
        return not (has_source_options or looks_like_file or name == "-" or "://" in name)
    are_names = isinstance(items, int) or (
        isinstance(items, list | tuple | set) and all(isinstance(item, str | int) for item in items)
    )
    if are_names and has_source_options:
        raise InputError("Name either the items of a basket, or one source with its options.")
    return are_names


@takes_summaries
@implemented_by(_recommend)
def recommend(  # type: ignore[empty-body]
    items: Any = None,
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
    customer: str | int | None = None,
    run: RunLike = None,
    segment: str | None = None,
    limit: int | None = None,
    format: str | None = None,
    output: FilePath | None = None,
    raw: bool = False,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
) -> Rows:
    """The best next items for a basket of `items`, each with the rule behind it, or else their companions.

    With a source in place of the items, each of its baskets or customers gets `limit` items (5 by default), and they
    replace the run's rows in the view `recommendations`.
    """
