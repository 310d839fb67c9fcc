"""The `basketql` command: its subcommands, signals and exit statuses."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer

from basketql.cli import listings, mining
from basketql.cli.terminal import tell
from basketql.errors import BasketqlError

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


class Stopped(BaseException):
    """A signal asked the command to stop. It unwinds the stack, so that scratch files and transactions are undone."""


def _stop(number: int, _frame: object) -> None:
    # A second signal must not cut the clean-up short.
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)
    raise Stopped(number)


def _run() -> int:
    try:
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, _stop)
        app(prog_name="basketql")
    except SystemExit as done:
        # Typer turns a closed pipe into exit 1, though the reader has had all that it wanted.
        return 0 if isinstance(done.__context__, BrokenPipeError) else int(done.code or 0)
    except BasketqlError as error:
        tell(f"Error: {error}")
        return error.exit_status
    except Stopped as stopped:
        tell("Interrupted." if stopped.args[0] == signal.SIGINT else "Terminated.")
        return 128 + int(stopped.args[0])
    return 0


def main() -> NoReturn:
    # A command makes few Python objects. Looking for cycles among those of its imports only delays the start.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = _run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(BrokenPipeError):
            stream.flush()
    # Every file is closed by now, and taking the interpreter apart would add a twentieth to a small run.
    os._exit(status)
