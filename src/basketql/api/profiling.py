"""`profile`: describes the baskets of a source."""

from typing import Any

from basketql.api.calls import Call, implemented_by
from basketql.common.files import FilePath
from basketql.common.progress import Progress, Step
from basketql.db.databases import Location
from basketql.db.session import ShowSql
from basketql.encode.workspace import SourceLike
from basketql.options.settings import (
    DEFAULT_SCHEMA,
)
from basketql.options.values import Day, Names
from basketql.use.profile import Profile, profile_baskets


def _profile(call: Call, source: SourceLike) -> Profile:
    with call.open_workspace(source) as work:
        baskets, read = work.read(call.settings)
        work.progress(Step("Profile", "counting items and pairs"))
        return profile_baskets(baskets, read)


@implemented_by(_profile)
def profile(  # type: ignore[empty-body]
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
