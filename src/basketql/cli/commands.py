"""Each command passes the options that were typed to its Python twin, and prints the result."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

import basketql
from basketql.cli.printing import TABLE_ROWS, chosen_format, print_json, print_messages, print_parts, print_rows
from basketql.cli.progress import progress_display
from basketql.cli.terminal import Failure, tell
from basketql.common.display import Part, harmless
from basketql.options.commands import options_of
from basketql.options.job_file import with_job_file
lazy from basketql.common.measures import LEGEND
lazy from basketql.use.show import explanation, summaries

# In the order of the help, which shows their docstrings.
COMMANDS: dict[str, Callable[..., None]] = {}


def _command(function: Callable[..., None]) -> None:
    COMMANDS[function.__name__] = function


def _with_progress[Result](twin: Callable[..., Result], show_sql: bool = False, **given: Any) -> Result:
    with progress_display(show_sql) as display:
        return twin(**given, show_sql=show_sql and display.show_sql, progress=display.show_step)


def _show[Result](result: Result, as_parts: Callable[[Result], list[Part]], json: bool) -> None:
    if json:
        print_json(result)
    else:
        print_parts(as_parts(result))


def _list(command: str, given: dict[str, Any]) -> None:
    output, raw = given.pop("output", None), given.pop("raw", False)
    format = chosen_format(given.pop("format", None), output)
    if format == "table" and "limit" in options_of(command):
        given.setdefault("limit", TABLE_ROWS)
    rows = getattr(basketql, command)(**given)
    for note in rows.notes:
        tell(note)
    print_rows(rows, format, output, raw, given.get("limit"))


@_command
def mine(**given: Any) -> None:
    """Mine baskets, and store their itemsets and rules as a new run."""
    given = with_job_file(given)
    json = Failure.as_json = given.pop("json", False)
    summary = _with_progress(basketql.mine, **given)
    _show(summary, summaries.of_run, json)
    print_messages(summary.warnings, summary.hints)


@_command
def profile(json: bool = False, **given: Any) -> None:
    """Describe a source's baskets, to help choose thresholds."""
    found = _with_progress(basketql.profile, **given)
    _show(found, summaries.of_profile, json)
    print_messages(found.warnings, [] if json else found.hints)


@_command
def load(json: bool = False, **given: Any) -> None:
    """Keep a source as a table of lines, to mine again with --table."""
    loaded = _with_progress(basketql.load, **given)
    _show(loaded, summaries.of_loaded, json)
    print_messages(loaded.warnings)


@_command
def findings(**given: Any) -> None:
    """List what stands out in a run: one sentence for each family of items."""
    _list("findings", given)


@_command
def rules(**given: Any) -> None:
    """List a run's rules, as antecedent ⇒ consequent [support, confidence]."""
    _list("rules", given)


@_command
def itemsets(**given: Any) -> None:
    """List a run's frequent itemsets."""
    _list("itemsets", given)


@_command
def exclusions(**given: Any) -> None:
    """List the pairs of items that repel each other, of a run with --exclusions."""
    _list("exclusions", given)


@_command
def companions(**given: Any) -> None:
    """List what is frequently bought together with an item, of a run with --companions."""
    _list("companions", given)


@_command
def contrasts(**given: Any) -> None:
    """List the items and rules whose rate in a segment differs from the rest, of a run with --by."""
    _list("contrasts", given)


@_command
def segments(**given: Any) -> None:
    """List the segments of a run with --by, from the largest."""
    _list("segments", given)


@_command
def report(**given: Any) -> None:
    """Write a run as one HTML page, to explore offline or to mail."""
    done = basketql.report(**given)
    which = " chosen" * bool(given.keys() & {"segment", "with_"})
    shown = f"{done.all_shown_rules:,} of the {done.all_rules:,}{which} rules of run {done.run_id}"
    print(harmless(f"Wrote {done.output}, with {shown}{', segments included' * (done.all_rules > done.rule_count)}."))


@_command
def runs(**given: Any) -> None:
    """List the runs of the results file, or of a published copy."""
    _list("runs", given)


@_command
def explain(json: bool = False, **given: Any) -> None:
    """Explain one rule: from a stored run, or counted afresh in a source."""
    _show(_with_progress(basketql.explain, **given), explanation.in_full, json)


@_command
def measures(json: bool = False) -> None:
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


@_command
def recommend(format: str | None = None, output: str | None = None, **given: Any) -> None:
    """Recommend next items for a basket, or store them for every basket or customer of a source."""
    format = chosen_format(format, output)
    # The function refuses an output that is an input before it scores, and writes all formats but the table.
    if is_written := output is not None and format != "table":
        given |= {"format": format, "output": output}
    rows = _with_progress(basketql.recommend, **given)
    for note in rows.notes:
        tell(note)
    if not is_written:
        shown, raw = TABLE_ROWS if format == "table" else None, given.get("raw", False)
        print_rows(rows.head(shown), format, output, raw, shown)


@_command
def diff(**given: Any) -> None:
    """List the rules that appeared, vanished or moved between two runs."""
    _list("diff", given)


@_command
def publish(json: bool = False, **given: Any) -> None:
    """Deliver a run to where dashboards read it."""
    done = _with_progress(basketql.publish, **given)
    if json:
        print_json(done)
    else:
        print(harmless(f"Published: {summaries.describe_published(done)}"))


@_command
def delete(**given: Any) -> None:
    """Remove one run from the results file, or from a published copy."""
    print(f"Deleted run {basketql.delete(**given)}.")


@_command
def upgrade(**given: Any) -> None:
    """Bring the stored tables up to this release, or create them."""
    done = basketql.upgrade(**given)
    if done.before == done.after:
        print(f"The store is up to date, at revision {done.after}.")
    elif done.before is None:
        print(f"Created an empty store at revision {done.after}.")
    else:
        print(f"Upgraded the store from revision {done.before} to {done.after}.")
