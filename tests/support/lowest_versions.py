"""Prints constraints for pip that hold each dependency at the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in (
    *project["dependencies"],
    *(x for extra in project["optional-dependencies"].values() for x in extra),
):
    if bound := re.match(r"([\w-]+)(?:\[.*])?>=([\d.]+)", requirement):
        print(f"{bound[1]}=={bound[2]}")
