"""The files that are made from the code. `make generate` rewrites them, and a test compares them."""

from pathlib import Path

import typer

from basketql.cli.app import make_app
from basketql.common.measures import LEGEND, MEASURES
from basketql.store import views
from basketql.store.migrate import creation_template

ROOT = Path(__file__).parent.parent.parent
MARK = "<!-- Below this line, `make generate` writes the page. -->\n"


def commands():
    group = typer.main.get_command(make_app())
    parent = group.make_context("basketql", ["runs"], resilient_parsing=True, terminal_width=116)
    for name, command in group.commands.items():
        context = command.make_context(name, [], parent=parent, resilient_parsing=True)
        yield f"\n## basketql {name}\n\n```text\n{command.get_help(context)}\n```\n"


def relations():
    for table in (
        view.table for view in views.VIEWS if not view.table.name.startswith(("latest_", "stored_", "segment_"))
    ):
        yield f"\n## {table.name}\n\n{table.comment}\n\n| column | meaning |\n|---|---|\n"
        listed = [measure.name for measure in MEASURES[3:]]
        yield from (
            f"| `{column.name}` | {column.comment} |\n" for column in table.columns if column.name not in listed
        )
        yield "| `coverage` to `null_count` | See [Measures](measures.md). |\n" * (table is views.rules)


def measure_table():
    yield f"\n{LEGEND}\n\n| measure | formula | range | neutral | meaning and use |\n|---|---|---|---|---|\n"
    for measure in MEASURES:
        text = f"{measure.meaning} {measure.use}{' Null-invariant.' * measure.is_null_invariant}"
        yield f"| `{measure.name}` | `{measure.readable}` | {measure.range} | {measure.neutral} | {text} |\n"


def generated_files():
    files = {ROOT / "sql/store/create.sql": creation_template()}
    for page, parts in (("commands", commands()), ("tables", relations()), ("measures", measure_table())):
        path = ROOT / "docs/reference" / f"{page}.md"
        files[path] = path.read_text(encoding="utf-8").split(MARK)[0] + MARK + "".join(parts)
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
