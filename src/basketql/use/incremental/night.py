"""One night's load: reads the lines of the last few days again, and puts them in the place of the table's."""

from datetime import date, timedelta
from typing import NamedTuple

from basketql.common.errors import InputError, UnavailableError
from basketql.db.engine import Table, where
from basketql.db.quoting import identifier
from basketql.encode.workspace import Workspace, warn
from basketql.options.values import names_of
from basketql.read.clean import till
from basketql.read.clean.facts import as_time, text_as_date
from basketql.read.column_names import distinct_names, find_column
from basketql.read.days import Window, last_day_of_trade, resolve_window, up_to_now
from basketql.read.lines import Lines
from basketql.read.pipeline import Needs
from basketql.store.store import exists, open_store
from basketql.store.user_tables import UserTable
from basketql.use.incremental.kept_table import SOURCE_ITEM, KeptTable, Recipe
from basketql.use.load import Loaded, check_lines, count_distinct, with_all_columns


class _Stretch(NamedTuple):
    """The days that are read again, from `start` on. The table's lines in them run from `first` to `newest`."""

    start: date
    first: date
    newest: date


def load_night(work: Workspace, schema: str, into: str, replace: bool, lookback: int) -> Loaded:
    engine, options = work.engine.local, work.options
    if options.has_catalog or names_of(options.exclude_item):
        raise InputError("--incremental keeps the lines as they are. Give --catalog and --exclude-item to `mine`.")
    target = UserTable(engine, work.db, schema, into, replaces=True)
    target.check()
    stretch = None if replace else _stretch(work, target, lookback)
    with work.lines(Needs(all_columns=True, is_raw=True, from_day=stretch and stretch.start)) as lines:
        recipe, rows = _new_rows(lines, stretch)
    if not stretch:
        check_lines(lines, str(rows))
    else:
        _check_reach(lines, rows, recipe, stretch)
    with target.writing(str(rows), work.progress, may_delete=bool(stretch)) as (store, new):
        table = KeptTable(store, target)
        if not stretch:
            table.create(new)
        elif table.exists:
            table.check(recipe)
            table.replace_from(stretch.start, new, recipe)
        else:
            raise UnavailableError(f'The table "{into}" was dropped while its source was read. Load it again.')
        since = _keep_window(table, lines, recipe, is_new=not stretch)
        if till.tidies_items(lines.source):
            table.respell(options.fold_case)
        unsold = table.set_aside_unsold(recipe.quantity) if recipe.quantity else 0
        table.note(recipe, Window(since, options.last_day))
        [(line_count,)] = store.session.run(f"SELECT count(*) FROM {table.lines}")
        basket_count, item_count = count_distinct(store.session.run, table.lines)
        columns = list(table.columns())
        work.report_baskets(basket_count, line_count)
    return Loaded(
        *(lines.source.description, into, columns, line_count, basket_count, item_count, unsold, 0),
        warnings=warn(lines.warnings),
        new_line_count=rows.rows,
        replaced_from=stretch and str(stretch.start),
    )


def _check_reach(lines: Lines, rows: Table, recipe: Recipe, stretch: _Stretch) -> None:
    """A source that holds only the last day or two would take the table's other days with it."""
    [(first,)] = lines.source.engine.run(f"SELECT min({identifier(recipe.time)})::DATE FROM {rows}")
    if first and first <= stretch.first:
        return
    is_apart = not first or first > stretch.newest
    last = stretch.newest if is_apart else first - timedelta(days=1)
    lost = (
        f"{lines.source.description} has no line from {stretch.start} to {last}, and the table has. "
        "They would be lost, so nothing was changed."
    )
    if is_apart:
        raise UnavailableError(f"{lost} The source must still hold the days of --lookback.")
    raise InputError(f"{lost} To keep them, add --lookback {(stretch.newest - first).days}d.")


def _keep_window(table: KeptTable, lines: Lines, recipe: Recipe, is_new: bool) -> date | None:
    """Gives the day before which the table has no baskets."""
    source, options, kept_since = lines.source, lines.source.options, table.noted_day("since")
    window = lines.window
    if options.has_window:
        # A source that has narrowed its lines knew all the days.
        if window == Window():
            is_fixed = options.until or not options.last
            days = (table.lines_by_day if is_fixed else table.baskets_by_day)(recipe.time)
            if kept_since and options.last_day and options.last_day < kept_since:
                raise table.refusal(f"has no baskets before {kept_since}")
            window = resolve_window(source, days, None if is_new else f'the table "{table.name}"')
        table.keep(window, recipe.time)
    if kept_since and (window.since or date.min) < kept_since:
        lines.warnings.append(f"The table has no baskets before {kept_since}. To read them, add --replace.")
    return max(filter(None, (window.since, kept_since)), default=None)


def _stretch(work: Workspace, target: UserTable, lookback: int) -> _Stretch | None:
    """None where there is nothing to go on from."""
    if not exists(work.db):
        return None
    with open_store(work.db, target.schema, work.engine.local.session) as store:
        if not (table := KeptTable(store, target)).exists:
            return None
        columns = table.columns()
        time = table.notes.get("time") or find_column(columns, str(work.options.time))
        if not ({"basket_id", "item"} <= columns.keys() and columns.get(time or "", "").startswith(("DATE", "TIMES"))):
            raise table.refusal(f"does not have basket_id, item and a column of times called {work.options.time}")
        # A basket that began by the last --until may have later lines, beyond days that were left out.
        days = up_to_now(table.lines_by_day(str(time)), None)
        newest = last_day_of_trade(up_to_now(days, table.noted_day("until")))
    if not newest:
        return None
    start = newest - timedelta(min(lookback, newest.toordinal() - 1))
    return _Stretch(start, min(day for day in days if day >= start), newest)


def _new_rows(lines: Lines, stretch: _Stretch | None) -> tuple[Recipe, Table]:
    source, picks = lines.source, lines.columns.others
    if not lines.columns.basket:
        raise InputError("--incremental needs ids that stay the same from night to night. Name them with --basket.")
    names = dict(
        zip(lines.carried.values(), distinct_names(["basket_id", "item", *lines.carried.values()])[2:], strict=True)
    )
    for pick in (picks[alias] for alias in ("time", "quantity") if alias in picks):
        if pick.name not in names:
            raise InputError(
                f"With --incremental, --{pick.option} is a column that is neither the basket nor the item, "
                f'and "{pick.name}" is not. '
                "Make it one with --query."
            )
    # The table must compare times and add quantities without knowing how the source spelled them.
    types, typed = source.engine.columns(lines.relation), {}
    if not types["time"].startswith(("DATE", "TIMESTAMP")) or types["time"].endswith("ZONE"):
        convert = as_time if types["time"].endswith("ZONE") else text_as_date
        typed[picks["time"].name] = convert(source, lines.relation, "time", picks["time"].name)
    if "quantity" in picks:
        amount = till.as_amount(source, lines.relation, picks["quantity"])
        typed |= {picks["quantity"].name: amount} if types["quantity"] == "VARCHAR" else {}
    rows = with_all_columns(lines, typed)
    if till.tidies_items(source):
        if find_column(source.columns, SOURCE_ITEM):
            raise InputError(f'--incremental needs the name "{SOURCE_ITEM}". Rename that column with --query.')
        rows = f"(SELECT * REPLACE (item::VARCHAR AS item), item::VARCHAR AS {SOURCE_ITEM} FROM {rows})"
    time, quantity = names[picks["time"].name], names[picks["quantity"].name] if "quantity" in picks else None
    if stretch:
        rows = where(rows, f"{identifier(time)} >= '{stretch.start}' OR {identifier(time)} IS NULL")
    options = source.options
    recipe = Recipe(lines.basket, lines.item, time, quantity, options.fold_case, options.exact_items)
    return recipe, source.engine.copy("night", rows)
