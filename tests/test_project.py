"""The docs, the layers and the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from generated import generated_files
from helpers import ROOT, SHOP, cli, require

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


def install(folder, *requirements):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, *requirements], check=True
    )
    return {**os.environ, "PYTHONPATH": str(Path(folder).absolute())}


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_package_carries_its_sql_and_migrations(tmp_path, way):
    if way == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", "dist", ROOT], check=True, capture_output=True)
        environment = install("site", *tmp_path.glob("dist/*.whl"))
    else:
        require((ROOT / ".git").exists(), "this copy is not a git checkout")
        environment = install("site", f"git+{ROOT.as_uri()}")
    script = "from basketql.store import migrate; print(migrate.__file__, migrate.creation_template())"
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.startswith(str(tmp_path / "site"))
    assert "CREATE TABLE {{schema}}.stored_runs" in printed
    cli("mine", SHOP, env=environment)
    assert "gin ⇒ tonic" in cli("rules", "--if", "gin", env=environment).stdout


def test_duckdb_1_4_reads_every_relation():
    for _ in range(2):
        cli("mine", SHOP, "--min-count", 1, "--max-length", 4, "--min-confidence", 0)
    script = """
import duckdb
db = duckdb.connect('basketql.duckdb', read_only=True)
print(duckdb.__version__)
for (name,) in db.execute("SELECT table_name FROM information_schema.tables ORDER BY ALL").fetchall():
    digest = 'count(*), bit_xor(md5_number(concat_ws(chr(1), *COLUMNS(*))))'
    print(name, db.execute(f'SELECT {digest} FROM mining.{name}').fetchall())"""
    old, new = (
        subprocess.check_output([sys.executable, "-c", script], env=environment, text=True).splitlines()
        for environment in (install("old", "duckdb==1.4.*"), None)
    )
    assert old[0].startswith("1.4.")
    assert old[1:] == new[1:]
    assert len(new) > 10
