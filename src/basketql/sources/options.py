"""Which lines to read, and what was read."""

from dataclasses import dataclass
from typing import NamedTuple

from basketql.errors import InputError


@dataclass(frozen=True)
class SourceOptions:
    table: str | None = None
    query: str | None = None
    basket: str | None = None
    item: str | None = None
    where: str | None = None

    def __post_init__(self) -> None:
        if self.table is not None and self.query is not None:
            raise InputError("Give --table or --query, not both.")
        for name, value in vars(self).items():
            if value is not None and not (isinstance(value, str) and value.strip()):
                raise InputError(f"--{name} must be text that is not empty, not {value!r}.")


class Lines(NamedTuple):
    """`relation` has the columns basket_id and item. The rest says, for people, where they come from."""

    relation: str
    source: str
    basket: str
    item: str
    respelled_items: int = 0
