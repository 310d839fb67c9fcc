"""Follows every hint and remedy that any test provokes from `mine`, and fails that test if one does not work."""

import re
import shlex
from functools import cache, wraps

import typer
from blank_store import blank_store

import basketql
from basketql.cli.app import make_app
from basketql.options.values import names_of

_mine = basketql.mine
_SUGGESTION = re.compile(r"(?:[Aa]dd|[Tt]ry|fits? with) (--(?:'[^']*'|.)*?)( in its place)?(?:\.(?=\s|$)| to )")
_OF_THE_JOB = ("publish", "key", "keep", "progress", "show_sql", "min_rules")


@cache
def _command():
    return typer.main.get_command(make_app(["mine"])).commands["mine"]


def keywords(words):
    """As the command line itself reads them."""
    context = _command().make_context("mine", list(map(str, words)))
    typed = (name for name in context.params if context.get_parameter_source(name).name == "COMMANDLINE")
    return {name: context.params[name] for name in typed if name != "json"}


def followed(message, options):
    """The options with each of a message's suggestions added."""
    for match in _SUGGESTION.finditer(message):
        for way in re.split(r",? or (?=--)", match[1]):
            added = keywords(shlex.split(way))
            for name, value in added.items():
                if isinstance(value, list | tuple) and not match[2]:
                    added[name] = [*names_of(options.get(name)), *value]
            yield options | added


def _mine_aside(options):
    source = options.get("source")
    if source is None:
        source = options.get("db", "basketql.duckdb")
    kept = {name: value for name, value in options.items() if name not in _OF_THE_JOB}
    return _mine(**kept | {"source": source, "db": blank_store()})


def check_refusal(message, options):
    for way in followed(message, options):
        try:
            _mine_aside(way)
        except basketql.BasketqlError as error:
            raise AssertionError(f"The way out of: {message}\nleads to: {error}") from error


def check_advice(hints, warnings, options):
    for hint in hints:
        for way in followed(hint, options):
            summary = _mine_aside(way)
            # Allowing for customers may rightly leave no rule.
            assert summary.rule_count or ("--customer" in hint and hint not in summary.hints), hint
    for warning in warnings:
        for way in followed(warning, options):
            assert warning not in _mine_aside(way).warnings


@wraps(_mine)
def mine_and_follow(*source, **options):
    if options.get("config"):
        return _mine(*source, **options)
    source = source[0] if source else options.pop("source", None)
    # Spark's messages are compared with DuckDB's, and a stream can be read only once.
    if options.get("spark") or type(source).__module__.startswith("pyspark") or hasattr(source, "read_next_batch"):
        return _mine(source, **options)
    try:
        summary = _mine(source, **options)
    except basketql.BasketqlError as error:
        check_refusal(str(error), {"source": source, **options})
        raise
    check_advice(summary.hints, summary.warnings, {"source": source, **options})
    return summary


def check_command(arguments, done):
    if (
        arguments[:1] == ("mine",)
        and _SUGGESTION.search(done.stderr)
        and not {"-", "--spark", "--config"} & set(arguments)
    ):
        options, lines = keywords(arguments[1:]), re.sub(r"(?m)^[\d-]{10} [\d:]{8} ", "", done.stderr).splitlines()
        if done.returncode:
            check_refusal(done.stderr, options)
        else:
            warnings = [line.removeprefix("Warning: ") for line in lines if line.startswith("Warning: ")]
            check_advice([line for line in lines if not line.startswith("Warning: ")], warnings, options)
