"""The commands that help to judge rules and to act on them."""

from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import basketql
from basketql.cli import options
from basketql.cli.calls import call_with_progress
from basketql.cli.printing import format_and_limit, print_rows
from basketql.cli.source_options import Source, source_options
from basketql.cli.summaries import print_json
from basketql.cli.tables import as_number, recommendation_table
from basketql.cli.terminal import aligned, harmless, tell
from basketql.common.measures import LEGEND
from basketql.common.wording import percent
from basketql.options.settings import DEFAULT_SCHEMA
from basketql.options.signatures import keywords_of

if TYPE_CHECKING:
    from basketql.use.explain.explanation import Explanation

_SEGMENTS_SHOWN = 30


@keywords_of(source_options, but=["value"])
def explain(
    source: Source = None,
    if_: Annotated[
        list[str] | None, Option("--if", metavar="ITEM", help="An item of the left side. Repeatable.")
    ] = None,
    then: Annotated[list[str] | None, Option(metavar="ITEM", help="An item of the right side. Repeatable.")] = None,
    run: options.Run = None,
    segment: Annotated[str | None, Option(metavar="NAME", help="Explain the rule within this segment.")] = None,
    max_basket_size: options.MaxBasketSize = None,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    json: options.Json = False,
    **reading: object,
) -> None:
    """Explain one rule: from a stored run, or counted afresh in a source."""
    (print_json if json else _print_explanation)(call_with_progress(basketql.explain, locals()))


@keywords_of(source_options, but=("by", "value"))
def recommend(
    items: Annotated[
        list[str] | None,
        Argument(metavar="[ITEM... | SOURCE]", help="A basket's items, or a source whose baskets are all scored."),
    ] = None,
    run: options.Run = None,
    segment: Annotated[str | None, Option(metavar="NAME", help="Use the rules of this segment.")] = None,
    limit: Annotated[
        int | None, Option(metavar="N", help="The most items for a basket. Default: 5 for each basket of a source.")
    ] = None,
    format: options.OutputFormat = None,
    output: options.Output = None,
    raw: options.Raw = False,
    db: options.Db = None,
    schema: options.Schema = DEFAULT_SCHEMA,
    memory_limit: options.MemoryLimit = None,
    threads: options.Threads = None,
    temp_dir: options.TempDir = None,
    show_sql: options.ShowSql = False,
    **reading: object,
) -> None:
    """Recommend next items for a basket, or store them for every basket or customer of a source."""
    arguments = dict(locals())
    format, shown = format_and_limit(format, output, None)
    # The function refuses an output that is an input before it scores, and writes all formats but the table.
    is_written = output is not None and format is not options.Format.TABLE
    written = {"format": format.value, "output": output} if is_written else {"format": None, "output": None}
    rows = call_with_progress(basketql.recommend, arguments | {"items": items or None} | written)
    for note in rows.notes:
        tell(note)
    if not is_written:
        print_rows(rows.head(shown), "recommendation", recommendation_table, format, output, raw, shown)


def measures(json: Annotated[bool, Option("--json", help="Print the measures as JSON.")] = False) -> None:
    """List the measures of a rule: formula, range, neutral value and use."""
    known = basketql.measures()
    if json:
        print_json(known)
        return
    print(LEGEND)
    for measure in known:
        neutral = f", neutral at {measure['neutral']}" if measure["neutral"] else ""
        invariant = " Baskets with neither side do not change it." * measure["is_null_invariant"]
        print(f"\n{measure['name']} = {measure['formula']}  [{measure['range']}{neutral}]")
        print(
            fill(f"{measure['meaning']} {measure['use']}{invariant}", 110, initial_indent="  ", subsequent_indent="  ")
        )


def _print_explanation(rule: "Explanation") -> None:
    left, right = ", ".join(rule.antecedent), ", ".join(rule.consequent)
    parts = [harmless(f"{left} ⇒ {right}  ({rule.origin})") + "\n", _two_by_two(rule)]
    parts.append("".join(f"- {harmless(sentence)}\n" for sentence in rule.reading))
    if rule.confidence_interval and rule.lift_interval:
        intervals = {"confidence": rule.confidence_interval, "lift": rule.lift_interval}
        rows = [
            (name, as_number(value), " to ".join(map(as_number, intervals.get(name, ()))))
            for name, value in rule.measures.items()
        ]
        parts.append(aligned([("measure", "value", "95% interval"), *rows], "<><"))
        simpler = [
            (
                f"{', '.join(x.antecedent) or '(any basket)'} ⇒ {right}",
                percent(x.confidence),
                f"{x.lift:,.2f}",
                f"{x.support_count:,}",
            )
            for x in rule.simpler_rules
        ]
        parts.append(aligned([("simpler rule", "confidence", "lift", "count"), *simpler], "<>>>"))
    if rule.segments:
        parts.append(_by_segment(rule))
    print("\n".join(parts), end="", flush=True)


def _two_by_two(rule: "Explanation") -> str:
    def less(total: Any, part: Any) -> Any:
        return None if total is None or part is None else total - part

    both, left, right, total = rule.support_count, rule.antecedent_count, rule.consequent_count, rule.basket_count
    stored = [rule.missing if count is None else count for count in (both, left, right)]
    rows = [
        ("with the left side", stored[0], less(left, both), stored[1]),
        ("without it", less(right, both), less(less(total, left), less(right, both)), less(total, left)),
        ("all", stored[2], less(total, right), total),
    ]
    cells = [["?" if cell is None else as_number(cell) for cell in row] for row in rows]
    return aligned([("baskets", "with the right side", "without it", "all"), *cells], "<>>>")


def _by_segment(rule: "Explanation") -> str:
    largest = sorted(rule.segments, key=lambda segment: -segment.basket_count)[:_SEGMENTS_SHOWN]
    rows = [
        (
            segment.segment,
            f"{segment.basket_count:,}",
            segment.missing if segment.support_count is None else f"{segment.support_count:,}",
            "" if segment.confidence is None else percent(segment.confidence),
            "" if segment.lift is None else f"{segment.lift:,.2f}",
        )
        for segment in rule.segments
        if segment in largest
    ]
    more = len(rule.segments) - len(rows)
    table = aligned([("segment", "baskets", "count", "confidence", "lift"), *rows], "<>>>>")
    return table + f"{more:,} smaller segments are not shown. --json has them all.\n" * bool(more)
