"""No password, token or value from a condition reaches a message, a published table or a report."""

import base64
import gzip
import re
from pathlib import Path

import duckdb
import pytest
from helpers import SHOP, cli, query, write
from postgres_server import run_sql
from servers import free_port

import basketql
from basketql.db.urls import parse_url


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me@127.0.0.1:{port}/shop&password=SECRET",
        "postgresql://me@127.0.0.1:{port}/shop?sslmode=disable&password=SECRET",
        "postgresql://me@127.0.0.1:{port}/shop?password=se@SECRET",
        "postgresql://me@127.0.0.1:{port}/shop;PWD=SECRET",
        "postgresql://me:SECRET@x@127.0.0.1:{port}/shop",
        "postgresql//me:SECRET@127.0.0.1:{port}/shop",
        "Driver=x;Server=127.0.0.1;UID=me;PWD={{se; SECRET}}",
        "md:shop?motherduck_token=SECRET",
        "duckdb:///md:shop?motherduck_token=SECRET",
    ],
)
def test_secret_in_a_url_is_in_no_message_and_no_file_name(url):
    url = url.format(port=free_port())
    basketql.mine(SHOP)
    calls = [
        lambda: basketql.mine(url, table="t"),
        lambda: basketql.mine(SHOP, catalog=url, catalog_table="t", category="kind"),
        lambda: basketql.mine(SHOP, db=url),
        lambda: basketql.mine(SHOP, publish=url),
        lambda: basketql.mine(table=url),
        lambda: basketql.recommend(url),
    ]
    for call in calls:
        with pytest.raises(basketql.BasketqlError) as raised:
            call()
        assert "SECRET" not in str(raised.value)
    assert "SECRET" not in cli("rules", url, status=2).stderr
    assert [path.name for path in Path().iterdir()] == ["basketql.duckdb"]


def test_values_in_sql_stay_in_the_results_file(postgres):
    sql = ["--where", "store <> 'SECRET'", "--by", "store = 'SECRET'", "--query", "FROM source -- SECRET"]
    shown = [cli("mine", SHOP, "--name", "default")]
    shown += [cli("mine", SHOP, *sql, "--publish", target, "--json") for target in (postgres, "out", "copy.duckdb")]
    shown += [cli("diff", 1, 2), cli("report")]
    published = [
        run_sql(postgres, "TABLE mining.stored_runs"),
        duckdb.sql("FROM 'out/runs/*/runs.parquet'").fetchall(),
        query("copy.duckdb", "FROM mining.stored_runs"),
    ]
    texts = [*(done.stdout + done.stderr for done in shown), *map(str, published), Path("report.html").read_text()]
    # Most of the page's text is compressed.
    packed = re.search(r'id="data">(.*?)<', texts[-1])[1]
    texts.append(gzip.decompress(base64.b64decode(packed)).decode(errors="replace"))
    assert ([text[:200] for text in texts if "SECRET" in text], all(published)) == ([], True)
    assert "SECRET" in basketql.runs().to_list()[-1]["settings"]


@pytest.mark.parametrize("form", ["{role}:${{PASSWORD}}@{place}", "{role}@{place}?password=${{PASSWORD}}"])
def test_variable_in_a_url_may_hold_any_password(postgres, monkeypatch, form):
    role, password = f"etl_{postgres.rsplit('/', 1)[1]}", "p@ss/w:rd?#&%40 +"
    run_sql(postgres, f"CREATE ROLE {role} LOGIN PASSWORD '{password}'")
    monkeypatch.setenv("PASSWORD", password)
    url = "postgresql://" + form.format(role=role, place=postgres.split("@")[1])
    write("job.toml", f'source = "{url}" / query = "SELECT 1 AS tid, 2 AS sku"')
    assert basketql.mine(config="job.toml").basket_count == 1
    monkeypatch.setenv("URL", postgres)
    write("job.toml", 'source = "${URL}" / query = "SELECT 1 AS tid, 2 AS sku"')
    assert basketql.mine(config="job.toml").basket_count == 1


@pytest.mark.parametrize("name", ["key", "accesskey", "passfile", "PWD", "auth_token"])
def test_option_that_a_driver_quotes_is_hidden(name):
    address = parse_url(f"mysql://me@127.0.0.1/shop?{name}=SECRET")
    assert address.cause(ValueError("refused SECRET")) == "refused ***"
