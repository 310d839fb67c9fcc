"""The files that are made from the code. `make generate` rewrites them, and a test compares them."""

from pathlib import Path

import typer

from basketql.cli.app import app
from basketql.store import views
from basketql.store.migrate import creation_template

ROOT = Path(__file__).parent.parent
MARK = "<!-- Below this line, `make generate` writes the page. -->\n"


def commands():
    group = typer.main.get_command(app)
    parent = group.make_context("basketql", ["runs"], resilient_parsing=True, terminal_width=116)
    for name, command in group.commands.items():
        context = command.make_context(name, [], parent=parent, resilient_parsing=True)
        yield f"\n## basketql {name}\n\n```text\n{command.get_help(context)}\n```\n"


def relations():
    for table in (view.table for view in views.VIEWS if not view.table.name.startswith("latest_")):
        yield f"\n## {table.name}\n\n{table.comment}\n\n| column | meaning |\n|---|---|\n"
        yield from (f"| `{column.name}` | {column.comment} |\n" for column in table.columns)


def generated_files():
    files = {ROOT / "sql/store/create.sql": creation_template()}
    for page, parts in (("commands", commands()), ("tables", relations())):
        path = ROOT / "docs" / f"{page}.md"
        files[path] = path.read_text(encoding="utf-8").split(MARK)[0] + MARK + "".join(parts)
    return files


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
