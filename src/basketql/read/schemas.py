"""Checks that the files of a pattern agree on the columns that are used."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from basketql.common.errors import InputError
from basketql.options.source import Pick, SourceOptions
from basketql.read.column_names import mentions


class FileSchemas(NamedTuple):
    """The types of each file's columns and inner fields. Read as one, files lose what they do not share."""

    types: Mapping[str, Mapping[str, str]]

    def check(self, picks: Mapping[str, Pick], options: SourceOptions) -> None:
        if len(self.types) < 2:
            return
        # Where a row is a basket, a file need not have a column for an item that it never holds.
        used = [pick for alias, pick in picks.items() if pick.option != "other"]
        needed = [
            pick.name
            for alias, pick in picks.items()
            if pick in used and (options.item or "cell_" not in alias or "cell_1" not in picks)
        ]
        sql = " ".join([*needed, options.where or "", options.query or ""])
        keys = " ".join(
            [*(pick.name for pick in used if pick.is_identity and options.layout != "onehot"), options.query or ""]
        )
        files = {file: {name.casefold(): kind for name, kind in types.items()} for file, types in self.types.items()}
        for name in dict.fromkeys(name for types in self.types.values() for name in types):
            kinds = {types.get(name.casefold()): file for file, types in files.items()}
            if None in kinds and mentions(sql, name):
                having = next(file for kind, file in kinds.items() if kind)
                raise InputError(f'{kinds[None]} has no column "{name}", and {having} has. Was it renamed?')
            for (kind, file), (other, other_file) in combinations(kinds.items(), 2):
                if kind and other and not _keep_their_values(kind, other) and mentions(keys, name):
                    raise InputError(
                        f'"{name}" is a {kind} in {file} and a {other} in {other_file}. '
                        "Read as one, its values would merge or split. Write the files with one type."
                    )


def _keep_their_values(*kinds: str) -> bool:
    """Whole numbers and text do. An inner field is compared by its own name."""
    known = [kind.rstrip("[]") for kind in kinds if "NULL" not in kind and not kind.startswith("STRUCT")]
    families = (r"\w*INT|U?INTEGER|VARCHAR|DECIMAL\(\d+,0\)", r"TIMESTAMP\w*")
    return len(set(known)) < 2 or any(all(re.fullmatch(family, kind) for kind in known) for family in families)
