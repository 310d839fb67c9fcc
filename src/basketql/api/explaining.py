"""`explain`: one rule, from the store or counted in a source."""

from collections.abc import Sequence
from typing import Any, Unpack

from basketql.api.reading import Job, SourceLike, open_job
from basketql.engines.databases import Location
from basketql.engines.session import ShowSql
from basketql.errors import InputError, did_you_mean
from basketql.explanation import Explanation, Sides, Tally, explanation
from basketql.mining import tally
from basketql.progress import Progress
from basketql.settings import DEFAULT_SCHEMA, FilePath, Names, Resources, Settings, names_of
from basketql.signatures import keywords_of
from basketql.sources.options import MiningSourceArguments, SourceOptions
from basketql.store.queries import Reader
from basketql.store.store import open_store
from basketql.store.tallies import stored_tallies

_MOST_ITEMS = 20
Counted = tuple[Sides, str, dict[str | None, Tally], dict[str, Any]]


@keywords_of(SourceOptions, but=["value"])
def explain(
    source: SourceLike = None,
    *,
    if_: Names = None,
    then: Names = None,
    run: int | str | None = None,
    segment: str | None = None,
    max_basket_size: int | None = None,
    db: Location | None = None,
    schema: str = DEFAULT_SCHEMA,
    memory_limit: str | None = None,
    threads: int | None = None,
    temp_dir: FilePath | None = None,
    show_sql: bool | ShowSql = False,
    progress: Progress | None = None,
    **reading: Unpack[MiningSourceArguments],
) -> Explanation:
    """The rule whose sides are exactly `if_` and `then`: from a stored run, or counted afresh if a source is named."""
    left, right = (list(dict.fromkeys(names_of(side))) for side in (if_, then))
    if not left or not right:
        raise InputError("Name both sides of the rule, with --if and --then.")
    if len(left) + len(right) > _MOST_ITEMS:
        raise InputError(f"A rule to explain may have {_MOST_ITEMS} items, not {len(left) + len(right)}.")
    options = SourceOptions(**reading)
    options.refuse(["value"], "Only `mine` has a use for that column")
    recounts = source is not None or options != SourceOptions() or max_basket_size is not None
    if recounts and run is not None:
        raise InputError("Give --run for a stored rule or a source to count it in, not both.")
    with open_job(source, options, db, Resources(memory_limit, threads, temp_dir), show_sql, progress) as job:
        if recounts:
            sides, origin, tallies, details = _in_source(
                job, Settings(max_basket_size=max_basket_size, then=right), left, right, segment
            )
        else:
            sides, origin, tallies, details = _in_store(job, schema, run, left, right, segment)
        segments = {name: counts for name, counts in tallies.items() if name is not None}
        if segment not in tallies:
            advice = did_you_mean(str(segment), segments) if segments else " Segments come from --by."
            raise InputError(f'There is no segment "{segment}" in {origin}.{advice}')
        cells = sides.cells(tallies[segment])
        measures = tally.measure(job.engine, cells) | details if cells else {}
    if segment is None:
        return explanation(sides, origin, tallies[None], segments, measures)
    return explanation(sides, f"{origin}, segment {segment}", tallies[segment], {}, measures)


def _sides(items: Sequence[tuple[object, str]], left: int) -> Sides:
    if len(set(items)) < len(items):
        raise InputError("An item may be named once, on one side of the rule.")
    labels = [label for _, label in items]
    return Sides(labels[:left], labels[left:])


def _in_source(job: Job, settings: Settings, left: list[str], right: list[str], segment: str | None) -> Counted:
    encoded, read = job.read(settings)
    items = [tally.find_item(job.engine, encoded, name) for name in left + right]
    sides, codes = _sides(items, len(left)), [code for code, _ in items]
    details = tally.count_customers(job.engine, encoded, codes) if encoded.has_customers and segment is None else {}
    return sides, read.source, tally.tally_baskets(job.engine, encoded, sides, codes), details


def _in_store(
    job: Job, schema: str, run: int | str | None, left: list[str], right: list[str], segment: str | None
) -> Counted:
    with open_store(job.db, schema, job.engine.session) as store:
        reader = Reader(store)
        chosen = reader.find_run(run)
        items = [reader.find_item(chosen, name) for name in left + right]
        sides = _sides(items, len(left))
        return sides, f"run {chosen.run_id}", *stored_tallies(reader, chosen, sides, [key for key, _ in items], segment)
