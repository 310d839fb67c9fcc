"""The docs and the generated files."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from generated import generated_files
from helpers import ROOT, SHOP

PAGES = [
    "README.md",
    *(
        f"docs/{name}.md"
        for name in (
            "tutorial",
            "python",
            "sources",
            "layouts",
            "till-data",
            "judging",
            "questions",
            "recipes",
            "operating",
            "dashboards",
            "report",
        )
    ),
]


def test_generated_files_are_up_to_date():
    assert [path for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text] == []


def test_sample_shop_is_what_its_script_writes():
    subprocess.run([sys.executable, shutil.copy(ROOT / "examples/make_shop.py", ".")], check=True)
    assert Path("shop.csv").read_bytes() == SHOP.read_bytes()


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_and_print_what_the_docs_show(page):
    """A text block that follows an example holds lines of its output. `make` is run by the CI script."""
    shutil.copytree(ROOT / "examples", "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    as_sql = "import duckdb, sys; print(duckdb.connect('basketql.duckdb').execute(sys.argv[1]).fetchall()[0])"
    runners = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"], "sql": [sys.executable, "-c", as_sql]}
    output = None
    for language, block in re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        if language == "text":
            assert set(block.splitlines()) <= {"", *output.splitlines()}
        elif language in runners and not block.startswith(("make ", "source ", "pip ")):
            done = subprocess.run([*runners[language], block], capture_output=True, encoding="utf-8", env=environment)
            assert done.returncode == 0, done.stderr
            output = done.stdout + done.stderr
    assert output is not None
