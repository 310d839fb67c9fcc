"""Refuses lines whose ids show that they are not order lines, or that much of the source would be left out."""

from basketql.common.errors import InputError
from basketql.db.engine import Engine, where
from basketql.read.column_names import listed
from basketql.read.layout.fit import refuse_written_records
from basketql.read.layout.hints import as_joined_items, spelled
from basketql.read.lines import Lines


def check_ids(lines: Lines) -> None:
    source, engine = lines.source, lines.source.engine
    without, with_id, baskets = engine.row("read/clean/ids", lines=lines.relation)
    # Without any id, the source is refused as empty.
    if not without or not baskets:
        return
    seen = f'{without:,} of the {without + with_id:,} lines of {source.description} have no id in "{lines.basket}"'
    is_first_only = lines.layout == "lines" and 10 * baskets >= 9 * with_id and without > max(with_id / 10, 1)
    if is_first_only or (without >= with_id and (source.is_text or not source.options.basket)):
        raise InputError(
            f"{seen}. If an id stands only on the first line of its basket, fill it down. If another column is the "
            f"basket, name it with --basket: {listed(source.columns)}. To leave those lines out, use --where."
        )
    if without > with_id / 10:
        lines.warnings.append(
            f'{without:,} of {without + with_id:,} lines have no id in "{lines.basket}", and are left out.'
        )


def check_items_are_single(lines: Lines, engine: Engine, rows: object) -> None:
    """For lines of which each has a basket of its own. It may be that each holds a whole basket."""
    source, options = lines.source, lines.source.options
    if lines.layout != "lines":
        return
    found = engine.rows("db/distinct", value="item::VARCHAR", rows=where(rows, "item::VARCHAR <> ''"), most=500)
    items = [item for (item,) in found]
    refuse_written_records(source, items)
    if joined := as_joined_items(items):
        changes = {
            "layout": "baskets",
            **({} if options.basket else {"basket": lines.basket}),
            **({} if options.item else {"item": lines.item}),
            **joined,
        }
        can_change = source.takes_every_option and options.picks.keys() <= {"item", "time", "customer", "segment"}
        raise InputError(
            f'Each basket of {source.description} has one row, and "{lines.item}" holds several items.'
            + f" Add {spelled(changes)}." * can_change
        )
