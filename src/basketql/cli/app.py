"""The subcommands."""

from typing import Annotated

import typer

from basketql.cli import listings, mining

# Plain help: Rich takes longer to load than --help may take in all.
app = typer.Typer(
    name="basketql", add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)
for command in (mining.mine, mining.profile, listings.rules, listings.itemsets, listings.runs, listings.upgrade):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"basketql {version('basketql')}")
        raise typer.Exit


@app.callback()
def _describe(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find what sells together: association rules from order lines, mined in SQL and stored in tables."""
