"""The docs and the generated files."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from generated import MARK, generated_files
from helpers import ROOT, SHOP

PAGES = [
    "README.md",
    "CHANGELOG.md",
    "sql/README.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")),
]
CODE_BLOCK = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page):
    """The language and text of each code block that was written by hand, except for the one that installs."""
    blocks = CODE_BLOCK.findall(read(page).split(MARK)[0])
    return [(language, block) for language, block in blocks if not block.startswith("pip ")]


def links(page):
    """The file and the anchor of each relative link."""
    prose = re.sub(r"`[^`\n]*`", "", CODE_BLOCK.sub("", read(page)))
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose):
        file, _, anchor = link.partition("#")
        yield ((ROOT / page).parent / file if file else ROOT / page).resolve(), anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


# The pages about the internals show fragments, which do not run alone.
PAGES_WITH_EXAMPLES = [page for page in PAGES if examples(page) and not page.startswith(("docs/internals/", "sql/"))]


def test_generated_files_are_up_to_date():
    assert [path for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text] == []


def test_sample_shop_is_what_its_script_writes():
    subprocess.run([sys.executable, shutil.copy(ROOT / "examples/make_shop.py", ".")], check=True)
    assert Path("shop.csv").read_bytes() == SHOP.read_bytes()


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_and_anchors_resolve(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_readme_links_to_every_page():
    linked = {file for file, _ in links("README.md")}
    assert [page for page in PAGES[1:] if (ROOT / page).resolve() not in linked] == []


def test_readme_names_every_extra():
    extras = tomllib.loads(read("pyproject.toml"))["project"]["optional-dependencies"]
    assert [extra for extra in extras if f"`{extra}`" not in read("README.md")] == []


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES)
def test_examples_run_and_print_what_the_docs_show(page):
    """A text block that follows an example holds lines of its output."""
    shutil.copytree(ROOT / "examples", "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    as_sql = "import duckdb, sys; print(duckdb.connect('basketql.duckdb').execute(sys.argv[1]).fetchall()[0])"
    runners = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"], "sql": [sys.executable, "-c", as_sql]}
    output = None
    for language, block in examples(page):
        if language == "text":
            assert set(block.splitlines()) <= {"", *output.splitlines()}
        elif language in runners:
            done = subprocess.run([*runners[language], block], capture_output=True, encoding="utf-8", env=environment)
            assert done.returncode == 0, done.stderr
            output = done.stdout + done.stderr
    assert output is not None
