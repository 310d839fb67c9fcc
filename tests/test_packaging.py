"""The package as it is built and installed."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from helpers import ROOT, SHOP, cli, query, require

pytestmark = pytest.mark.slow
DB = "basketql.duckdb"
BUILT_FROM = ("src", "sql", "migrations", "pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore")


def install(folder, *requirements):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, *requirements], check=True
    )
    return {**os.environ, "PYTHONPATH": str(Path(folder).absolute())}


@pytest.fixture
def checkout(tmp_path):
    """The files that git has or would add, in a repository that is cloned without symbolic links, as on Windows."""
    require((ROOT / ".git").exists(), "this copy is not a git checkout")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "core.symlinks=false"]
    files = [*git, "--git-dir", tmp_path / "origin/.git", "--work-tree", ROOT]
    subprocess.run([*git, "init", "--quiet", "origin"], check=True)
    subprocess.run([*files, "add", "--", *BUILT_FROM], check=True, cwd=ROOT)
    subprocess.run([*files, "commit", "--quiet", "--message", "All"], check=True, cwd=ROOT)
    subprocess.run([*git, "clone", "--quiet", "origin", "checkout"], check=True)
    return tmp_path / "checkout"


def blanks(folder):
    return list(folder.glob("basketql/store/blank-*.duckdb"))


def assert_works_from(folder):
    environment = {**os.environ, "PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    script = "from basketql.store import migrate; print(migrate.__file__, migrate.creation_template())"
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.startswith(str(folder))
    assert "CREATE TABLE {{schema}}.stored_runs" in printed
    Path(DB).unlink(missing_ok=True)
    cli("mine", SHOP, env=environment)
    assert "gin ⇒ tonic" in cli("rules", "--if", "gin", env=environment).stdout


def mark(blank):
    with duckdb.connect(blank) as connection:
        connection.execute("CREATE TABLE from_the_blank (x INTEGER)")


def is_marked():
    return ("from_the_blank",) in query(DB, "SHOW TABLES")


@pytest.mark.parametrize("way", ["wheel from sdist", "git", "editable"])
def test_installed_package_has_its_sql_its_migrations_and_a_blank_store(tmp_path, checkout, way):
    folder = tmp_path / "site"
    if way == "editable":
        install(folder, "--editable", checkout)
        folder = checkout / "src"
    elif way == "git":
        install(folder, f"git+{checkout.as_uri()}")
    else:
        subprocess.run([sys.executable, "-m", "build", "--outdir", "dist", checkout], check=True, capture_output=True)
        install(folder, *tmp_path.glob("dist/*.whl"))
    [blank] = blanks(folder)
    mark(blank)
    assert_works_from(folder)
    assert is_marked()


def test_checkout_works_without_a_build_and_never_uses_a_stale_blank(checkout):
    assert_works_from(checkout / "src")
    [stale] = blanks(checkout / "src")
    mark(stale)
    with (checkout / "sql/store/create.sql").open("a") as script:
        script.write("COMMENT ON VIEW {{schema}}.runs IS 'Changed.';\n")
    assert_works_from(checkout / "src")
    assert not is_marked()
    assert query(DB, "SELECT comment FROM duckdb_views() WHERE view_name = 'runs'") == [("Changed.",)]
    assert not stale.exists()


def test_duckdb_1_4_reads_every_relation():
    for _ in range(2):
        cli("mine", SHOP, "--min-count", 1, "--max-length", 4, "--min-confidence", 0)
    install("old", "--only-binary", ":all:", "duckdb-cli==1.4.*")
    assert subprocess.check_output(["old/bin/duckdb", "-version"], text=True).startswith("v1.4.")
    names = query(DB, "SELECT table_name FROM information_schema.tables")
    digest = "count(*), coalesce(bit_xor(md5_number(concat_ws(chr(1), *COLUMNS(*)))), 0)"
    sql = " UNION ALL ".join(f"SELECT '{name}', {digest} FROM mining.{name}" for (name,) in names)
    old = subprocess.check_output(["old/bin/duckdb", "-readonly", "-list", "-noheader", DB, sql], text=True)
    assert sorted(old.splitlines()) == sorted("|".join(map(str, row)) for row in query(DB, sql))
    assert len(names) > 10
