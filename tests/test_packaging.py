"""The package as it is built and installed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, SHOP, cli, require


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
