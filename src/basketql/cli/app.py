"""The subcommands."""

import sys
from collections.abc import Iterable
from importlib import import_module
from io import StringIO
from typing import Annotated

import typer

from basketql.cli.terminal import tell
from basketql.common.errors import InputError, without_passwords

# Each command and its module, in the order of the help.
COMMANDS = {
    **dict.fromkeys(("mine", "profile", "load"), "mining"),
    **dict.fromkeys(("rules", "itemsets", "exclusions", "segments", "report", "runs"), "listings"),
    **dict.fromkeys(("explain", "measures", "recommend"), "judging"),
    **dict.fromkeys(("diff", "publish", "delete", "upgrade"), "operating"),
}


def make_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    # Plain help: Rich takes longer to load than --help may take in all.
    app = typer.Typer(
        name="basketql",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_describe)
    for name in names:
        app.command()(getattr(import_module(f"basketql.cli.{COMMANDS[name]}"), name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"basketql {version('basketql')}")
        raise typer.Exit


def _describe(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find what sells together: association rules from order lines, mined in SQL and stored in tables."""


def run() -> int:
    # Building the commands that were not asked for would add 20 ms.
    app = make_app(COMMANDS.keys() & sys.argv[1:2] or COMMANDS)
    try:
        return int(app(prog_name="basketql", standalone_mode=False) or 0)
    except typer.TyperException as error:
        # Typer quotes an argument that it did not expect, which may be a URL.
        message = StringIO()
        error.show(message)  # type: ignore[attr-defined]
        tell(without_passwords(message.getvalue().rstrip()))
        return InputError.exit_status
