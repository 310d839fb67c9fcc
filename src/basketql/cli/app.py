"""The subcommands."""

from io import StringIO
from typing import Annotated

import typer

from basketql.cli import judging, listings, mining, operating
from basketql.cli.terminal import tell
from basketql.errors import InputError, without_passwords

# Plain help: Rich takes longer to load than --help may take in all.
app = typer.Typer(
    name="basketql", add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)
for command in (
    mining.mine,
    mining.profile,
    mining.load,
    listings.rules,
    listings.itemsets,
    listings.exclusions,
    listings.segments,
    judging.explain,
    judging.measures,
    judging.recommend,
    listings.report,
    listings.runs,
    operating.diff,
    operating.publish,
    operating.delete,
    operating.upgrade,
):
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


def run() -> int:
    try:
        return int(app(prog_name="basketql", standalone_mode=False) or 0)
    except typer.TyperException as error:
        # Typer quotes an argument that it did not expect, which may be a URL.
        message = StringIO()
        error.show(message)  # type: ignore[attr-defined]
        tell(without_passwords(message.getvalue().rstrip()))
        return InputError.exit_status
