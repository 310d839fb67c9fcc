"""Builds the command line from the declared options."""

import sys
from collections.abc import Iterable
from io import StringIO
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.models import ParamMeta

from basketql.cli.commands import COMMANDS
from basketql.cli.terminal import tell
from basketql.common.errors import InputError, without_passwords
from basketql.options.commands import options_of
from basketql.options.declaration import SOURCE_COMMANDS, Group, Option
from basketql.options.values import option


def _parameter(declared: Option) -> TyperArgument | TyperOption:
    takes, flag = declared.takes, option(declared.name)
    default = ... if declared.is_required else declared.default
    if takes.parsed_as is bool and default is None:
        flag += f"/--no-{flag[2:]}"
    shown: dict[str, Any] = {"metavar": takes.metavar, "help": declared.help, "show_default": default is not None}
    if declared.is_argument:
        info = typer.Argument(default, **shown)
    else:
        info = typer.Option(default, flag, case_sensitive=False, **shown)
    annotation = list[str] if takes.is_repeatable else takes.parsed_as
    return typer.main.get_click_param(ParamMeta(name=declared.name, default=info, annotation=annotation))[0]


class _Command(TyperCommand):
    def __init__(self, name: str) -> None:
        self.declared, self.run = options_of(name), COMMANDS[name]
        parameters = map(_parameter, self.declared.values())
        super().__init__(name, params=list(parameters), help=self.run.__doc__, rich_markup_mode=None)

    def invoke(self, ctx: Any) -> None:
        """Only what was typed is passed on, since it overrules a job file. The twins have the same defaults."""
        typed = (name for name in ctx.params if ctx.get_parameter_source(name).name == "COMMANDLINE")
        self.run(**{name: ctx.params[name] for name in typed})

    def format_options(self, ctx: Any, formatter: Any) -> None:
        if self.name not in SOURCE_COMMANDS:
            super().format_options(ctx, formatter)
            return
        sections: dict[str, list[Any]] = {title: [] for title in ("Arguments", *Group)}
        for parameter in self.get_params(ctx):
            declared = self.declared.get(str(parameter.name))
            title = Group.OUTPUT if declared is None else "Arguments" if declared.is_argument else declared.group
            sections[title].append(parameter.get_help_record(ctx))
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


def make_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    class Commands(TyperGroup):
        def __init__(self, **settings: Any) -> None:
            settings["commands"] = [_Command(name) for name in names]
            super().__init__(**settings)

    # Plain help: Rich takes longer to load than --help may take in all.
    app = typer.Typer(
        name="basketql",
        cls=Commands,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_describe)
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
    # Building the commands that were not asked for would delay the start.
    app = make_app(COMMANDS.keys() & sys.argv[1:2] or COMMANDS)
    try:
        return int(app(prog_name="basketql", standalone_mode=False) or 0)
    except typer.TyperException as error:
        # Typer quotes an argument that it did not expect, which may be a URL.
        message = StringIO()
        error.show(message)  # type: ignore[attr-defined]
        tell(without_passwords(message.getvalue().rstrip()))
        return InputError.exit_status
