"""What is declared about an option, and the checks that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self

from basketql.common.errors import InputError
from basketql.options.values import ValueType, option

SOURCE_COMMANDS = ("mine", "profile", "load", "explain", "recommend")


class Group(StrEnum):
    """The sections of a command's help, in their order."""

    MAIN = "Main options"
    LINES = "Lines and baskets"
    ITEMS = "Items and categories"
    FILES = "Text files and workbooks"
    DATES = "Time window"
    DETAILS = "Segments, customers and money"
    SEARCH = "What to search for"
    JUDGE = "Judging rules"
    JOB = "Scheduled jobs"
    LIMITS = "Limits and resources"
    OUTPUT = "Results and output"

    def option(self, takes: ValueType, help: str, **traits: Any) -> Any:
        """Declare a field of an `Options` class. The traits are the other attributes of `Option`."""
        declared = self.named("", takes, help, **traits)
        return field(default=declared.default, metadata={"option": declared})

    def named(self, name: str, takes: ValueType, help: str, *commands: str, **traits: Any) -> Option:
        """Declare an option that is no field. A flag is off by default."""
        traits = {"commands": commands, "default": False if takes.parsed_as is bool else None, **traits}
        return Option(name, takes, help, self, **traits)


class Need(NamedTuple):
    any_of: tuple[str, ...]
    # Ends the sentence "--since needs ...".
    wording: str


DATES = Need(("time",), "the column of dates. Name it with --time")


class Option(NamedTuple):
    name: str
    takes: ValueType
    help: str
    group: Group
    commands: tuple[str, ...]
    default: Any
    is_argument: bool = False
    is_required: bool = False
    # Whether it works on Spark, or its only values that do.
    spark: bool | tuple[str, ...] = False
    # Whether `diff` names it as a cause of changes. Not so if it affects no result, or moves every night.
    is_compared: bool = True
    needs: Need | None = None
    # The options that it does not go with, each with the reason.
    excludes: Mapping[str, str] = {}
    # Another way to say the same. The two exclude each other, and a flag for one overrules the other in a job file.
    alternative: str | None = None
    # The only layouts in which it has a meaning, if not in all.
    layouts: tuple[str, ...] = ()

    def is_given(self, value: object) -> bool:
        if self.default is None:
            return value is not None
        return bool(value if self.default is False else value != self.default)


@dataclass(frozen=True)
class Options:
    """Checked values of the options that a subclass declares as its fields."""

    # The commands that take its options, unless a declaration names others.
    commands: ClassVar[tuple[str, ...]] = ("mine",)

    @classmethod
    @cache
    def declared(cls) -> list[Option]:
        named = (each.metadata["option"]._replace(name=each.name) for each in fields(cls))
        return [each._replace(commands=each.commands or cls.commands) for each in named]

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        return cls(**{each.name: arguments[each.name] for each in cls.declared() if each.name in arguments})

    def __post_init__(self) -> None:
        for each in self.declared():
            if (value := getattr(self, each.name)) is not None or each.default is not None:
                self._set(each.name, each.takes.check(each.name, value))
        check_together(self)

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def given(self) -> list[tuple[Option, Any]]:
        """The options that do not have their default, with their values."""
        return [(each, value) for each in self.declared() if each.is_given(value := getattr(self, each.name))]


def check_together(*parts: Options) -> None:
    """What the options need and exclude. A need of an option that none of the parts has is left for later."""
    known = {name for part in parts for name in vars(part)}
    given = {each.name: each for part in parts for each, _ in part.given()}
    for name, each in given.items():
        for other, reason in each.excludes.items():
            if other in given:
                raise InputError(f"{option(name)} does not go with {option(other)}: {reason}.")
        if each.alternative and each.alternative in given:
            raise InputError(f"Give {option(name)} or {option(each.alternative)}, not both.")
    for name, each in given.items():
        if each.needs and known.issuperset(each.needs.any_of) and given.keys().isdisjoint(each.needs.any_of):
            raise InputError(f"{option(name)} needs {each.needs.wording}.")


def check_on_spark(*parts: Options) -> None:
    refused = [
        option(each.name) + (f" {value}" if each.spark else "")
        for part in parts
        for each, value in part.given()
        if not (value in each.spark if isinstance(each.spark, tuple) else each.spark)
    ]
    if refused:
        raise InputError(f"On Spark, basketql does not have {', '.join(refused)}. Use --query, or mine in DuckDB.")
