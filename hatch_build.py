"""Builds the blank results file into the package, for wheels and editable installs."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BlankStoreHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "src")))
        from basketql.store.blank import build_blank

        build_data["artifacts"].append(f"/src/basketql/store/{build_blank().name}")
