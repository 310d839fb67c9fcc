"""Takes a function's options from a TOML file."""

import os
import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, get_args
from urllib.parse import quote

from basketql.common.errors import InputError, did_you_mean
from basketql.common.files import FilePath

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_VARIABLE = re.compile(r"\$(\$?)\{(\w+)}")
_ALTERNATIVES = ({"table", "query"}, {"since", "last"}, {"holdout", "holdout_from"}, {"fold_case", "exact_items"})


def configurable(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The file that `config` names gives the options that the call does not."""

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        given: Any = signature(function).bind(*args, **kwargs).arguments
        if given.get("config") is not None:
            given = with_config(given, function)
            given.pop("json", None)
        return function(**given)  # type: ignore[call-arg]

    return call


def with_config(given: Mapping[str, Any], function: Callable[..., object]) -> dict[str, Any]:
    """What is given also overrules the file's other way to say the same."""
    overruled = {name for pair in _ALTERNATIVES if given.keys() & pair for name in pair}
    options = {name: value for name, value in _read_config(given["config"], function).items() if name not in overruled}
    return options | dict(given)


def _read_config(file: FilePath, function: Callable[..., object]) -> dict[str, Any]:
    import tomllib

    try:
        entries = tomllib.loads(Path(file).expanduser().read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    except ValueError as error:
        raise InputError(f"{file} is not TOML in UTF-8: {error}") from error
    flag = Parameter("flag", Parameter.KEYWORD_ONLY, annotation=bool)
    known = {
        name.strip("_"): p for name, p in signature(function).parameters.items() if name not in ("config", "progress")
    }
    known |= {"json": flag.replace(name="json"), "no_header": flag.replace(name="header")}
    options: dict[str, Any] = {}
    for key, value in entries.items():
        name = key.replace("-", "_").strip("_")
        if name not in known:
            raise InputError(f'{file} has an unknown key "{key}".{did_you_mean(name, known)}')
        if known[name].name in options:
            raise InputError(f'{file} sets "{key}" twice, in two spellings.')
        value = _checked(f'"{key}" in {file}', value, known[name])
        options[known[name].name] = not value if name == "no_header" else value
    return options


def _checked(where: str, value: object, parameter: Parameter) -> object:
    kinds = get_args(parameter.annotation) or (parameter.annotation,)
    if isinstance(value, list) and "Iterable" in str(parameter.annotation):
        return [_checked(where, part, parameter.replace(annotation=str)) for part in value]
    if isinstance(value, list | Mapping) or isinstance(value, bool) != (bool in kinds):
        wanted = "true or false" if bool in kinds else "one value"
        raise InputError(f"{where} must be {wanted}, not {'a table' if isinstance(value, Mapping) else repr(value)}.")
    if bool in kinds:
        return value
    text = _VARIABLE.sub(
        lambda match: _variable(where, match), value.isoformat() if isinstance(value, date) else str(value)
    )
    if str in kinds or not {int, float} & set(kinds):
        return text
    try:
        return float(text) if float in kinds else int(text)
    except ValueError as error:
        raise InputError(f"{where} must be a {'' if float in kinds else 'whole '}number, not {value!r}.") from error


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
