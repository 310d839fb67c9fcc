"""Builds the command line from the declared options."""

import sys
from collections.abc import Callable, Iterable
from functools import partial, update_wrapper
from inspect import Parameter, Signature
from io import StringIO
from typing import Annotated, Any
lazy from importlib.metadata import version

import typer
from typer.core import TyperCommand

from basketql.cli.commands import COMMANDS
from basketql.cli.terminal import Failure
from basketql.common.errors import InputError, without_passwords
from basketql.options.commands import options_of
from basketql.options.declaration import SOURCE_COMMANDS, Group, Option
from basketql.options.values import option

# Typer loads pydantic for any value but a flag that is on or off, which adds a tenth to a small run.
_WITHOUT_PYDANTIC = {"default_map": {"help": False}}


def _parameter(declared: Option, has_job_file: bool) -> Parameter:
    takes, flag = declared.takes, option(declared.name)
    default = ... if declared.is_required else declared.default
    if takes.parsed_as is bool and (default is None or has_job_file):
        flag += f"/--no-{flag[2:]}"
    has_default = default is not None and default is not False
    shown: dict[str, Any] = {"metavar": takes.metavar, "help": declared.help, "show_default": has_default}
    info = typer.Argument(default, **shown) if declared.is_argument else typer.Option(default, flag, **shown)
    annotation = list[str] if takes.is_repeatable else takes.parsed_as
    return Parameter(declared.name, Parameter.KEYWORD_ONLY, default=info, annotation=annotation)


def _callback(name: str) -> Callable[..., None]:
    """Typer looks for a command's options in the signature of its function."""
    callback = update_wrapper(partial(COMMANDS[name]), COMMANDS[name], assigned=("__name__", "__doc__"))
    options = options_of(name)
    parameters = [_parameter(each, "config" in options) for each in options.values()]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return callback


def _value(declared: Option, ctx: Any, given: Any) -> object:
    """In place of pydantic, text is read as in a job file."""
    where = declared.takes.metavar if declared.is_argument else option(declared.name)
    if given is None and declared.is_required:
        raise InputError(f"{where} is missing. See {ctx.command_path} --help.")
    return declared.takes.parse(str(where), given) if isinstance(given, str) else given


class _Command(TyperCommand):
    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.declared, self.run = options_of(name), COMMANDS[name]
        for parameter in self.params:
            parameter.process_value = partial(_value, self.declared[parameter.name])  # type: ignore[method-assign]

    def invoke(self, ctx: Any) -> None:
        """Only what was typed is passed on, since it overrules a job file. The twins have the same defaults."""
        typed = (name for name in ctx.params if ctx.get_parameter_source(name).name == "COMMANDLINE")
        self.run(**{name: ctx.params[name] for name in typed})

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[Any]] = {title: [] for title in ("Arguments", "Options", *Group)}
        for parameter in self.get_params(ctx):
            declared = self.declared.get(str(parameter.name))
            if declared and declared.is_argument:
                # Typer's own record would show the Python type.
                sections["Arguments"].append((declared.takes.metavar, declared.help))
            else:
                group = declared.group if declared else Group.OUTPUT
                flags, text = parameter.get_help_record(ctx) or ("", "")
                # The help of --config tells of the forms that turn a switch off.
                flags = flags.partition(" / --no-")[0] if declared and declared.default is False else flags
                sections[group if self.name in SOURCE_COMMANDS else "Options"].append((flags, text))
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def make_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    # Plain help: Rich takes longer to load than --help may take in all.
    app = typer.Typer(
        name="basketql",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings=_WITHOUT_PYDANTIC,
    )
    app.callback()(_describe)
    for name in names:
        app.command(name, cls=_Command, context_settings=_WITHOUT_PYDANTIC)(_callback(name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"basketql {version('basketql')}")
        raise typer.Exit


def _describe(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Find what sells together: association rules from order lines, mined in SQL and stored in tables."""


def run() -> int:
    # Building the commands that were not asked for would delay the start.
    app = make_app(COMMANDS.keys() & sys.argv[1:2] or COMMANDS)
    try:
        return int(app(prog_name="basketql", standalone_mode=False) or 0)
    except typer.TyperException as error:
        # Typer quotes an argument that it did not expect, which may be a URL.
        message = StringIO()
        error.show(message)  # type: ignore[attr-defined]
        shown = without_passwords(message.getvalue().rstrip())
        return Failure.report(shown.rpartition("Error: ")[2], InputError.exit_status, shown)
