"""Takes the options of `mine` from a TOML file."""

import os
import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import quote
lazy import tomllib

from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import FilePath
from basketql.options.commands import options_of
from basketql.options.values import ValueType

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)}")


class _Applied(str):
    """The path of a job file whose options are among the arguments already, so that it is read only once."""


def with_job_file(given: Mapping[str, Any]) -> dict[str, Any]:
    """Add the options of the file that `config` names. What is given overrules them, and their alternatives too."""
    file = given.get("config")
    if file is None or isinstance(file, _Applied):
        return dict(given)
    pairs = ({each.name, each.alternative} for each in options_of("mine").values())
    chosen = {name for name, value in given.items() if value is not False}
    overruled = {name for pair in pairs if chosen & pair for name in pair}
    options = {name: value for name, value in _read(file).items() if name not in overruled}
    return {**options, **given, "config": _Applied(os.fspath(file))}


def _read(file: FilePath) -> dict[str, Any]:
    try:
        entries = tomllib.loads(Path(file).expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{file} is not TOML in UTF-8: {error}") from error
    known = {name.strip("_"): each for name, each in options_of("mine").items() if name != "config"}
    known["no_header"] = known["header"]
    options: dict[str, Any] = {}
    for key, value in entries.items():
        name = key.replace("-", "_").strip("_")
        if name not in known:
            raise InputError(f'{file} has an unknown key "{key}".{did_you_mean(name, known)}')
        if known[name].name in options:
            raise InputError(f'{file} sets "{key}" twice, in two spellings.')
        value = _parsed(f'"{key}" in {file}', value, known[name].takes)
        options[known[name].name] = not value if name == "no_header" else value
    return options


def _parsed(where: str, value: object, takes: ValueType) -> object:
    if isinstance(value, list) and takes.is_repeatable:
        return [_parsed(where, part, takes._replace(is_repeatable=False)) for part in value]
    is_flag = takes.parsed_as is bool
    if isinstance(value, list | Mapping) or isinstance(value, bool) != is_flag:
        wanted = "true or false" if is_flag else "one value"
        raise InputError(f"{where} must be {wanted}, not {'a table' if isinstance(value, Mapping) else repr(value)}.")
    if is_flag:
        return value
    text = value.isoformat() if isinstance(value, date) else str(value)
    return takes.parse(where, _VARIABLE.sub(lambda match: _variable(where, match), text), value)


def _variable(where: str, match: re.Match[str]) -> str:
    if match[1]:
        return match[0][1:]
    if match[2] not in os.environ:
        raise InputError(f"{where} needs the environment variable {match[2]}, which is not set.")
    before, after = (_VARIABLE.sub("x", part) for part in (match.string[: match.start()], match.string[match.end() :]))
    is_login = (
        re.fullmatch(r"[\w+]+://[^@/]*", before)
        and re.match(r"[^@/]*@", after)
        and ":" in before.split("//")[1] + after.split("@")[0]
    )
    is_option = re.fullmatch(r"[\w+]+://.*[?&;]\w+=[^&]*", before)
    # In a URL, a password may hold any character.
    return quote(os.environ[match[2]], safe="") if is_login or is_option else os.environ[match[2]]
