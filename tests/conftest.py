import os
import shutil
import subprocess
import uuid
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from postgres_server import Server, find_programs
from servers import find_program, mariadb, s3

pytest.register_assert_rewrite("browsing", "hints", "on_spark")
import hints  # noqa: E402
import on_spark  # noqa: E402
from browsing import browser, browsers, open_report  # noqa: E402, F401
from helpers import ROOT, ask, cli, require, s3_files  # noqa: E402

import basketql  # noqa: E402

RELEASED = "a223f50"
# `make test` leaves out the tests that use these, and runs this many cases of each other test.
QUICK_CASES = 3
SLOW_FIXTURES = {"java", "postgres_server", "mariadb_server", "s3_server", "browser", "public_data", "released"}
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BASKETQL_DB", raising=False)


@pytest.fixture(autouse=True)
def _following_hints(monkeypatch):
    monkeypatch.setattr(basketql, "mine", hints.mine_and_follow)


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("BASKETQL_TEST_DATA")
    require(folder and Path(folder, "real").is_dir(), "BASKETQL_TEST_DATA does not name the folder of public data")
    return Path(folder)


@pytest.fixture(scope="session")
def postgres_server():
    require(programs := find_programs(), "PostgreSQL's initdb is not installed")
    with Server(programs) as server:
        yield server


@pytest.fixture(scope="session")
def mariadb_server():
    require(find_program("mariadbd"), "MariaDB is not installed")
    with mariadb() as url:
        yield url


@pytest.fixture(name="mariadb")
def mariadb_database(mariadb_server):
    """The URL of a new database."""
    name = f"shop_{uuid.uuid4().hex}"
    ask(mariadb_server, f"CREATE DATABASE {name}")
    return f"{mariadb_server.rpartition('/')[0]}/{name}"


@pytest.fixture(scope="session")
def s3_server():
    with s3() as endpoint:
        yield endpoint


@pytest.fixture
def bucket(s3_server, monkeypatch):
    """The URL of a new bucket. No test can find real credentials or a real endpoint."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
        monkeypatch.delenv(name)
    settings = {"ENDPOINT_URL": s3_server, "ACCESS_KEY_ID": "dummy", "SECRET_ACCESS_KEY": "dummy", "ALLOW_HTTP": "true"}
    settings |= {"REGION": "us-east-1", "DEFAULT_REGION": "us-east-1", "EC2_METADATA_DISABLED": "true"}
    settings |= dict.fromkeys(("CONFIG_FILE", "SHARED_CREDENTIALS_FILE"), os.devnull)
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    url = f"s3://shop-{uuid.uuid4().hex}"
    s3_files().mkdir(url)
    return url


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Runs a command of the released commit."""
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASED, "src", "sql", "migrations"], capture_output=True)
    require(archive.returncode == 0, f"this copy does not have the commit {RELEASED}")
    folder = tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return partial(cli, env={**os.environ, "PYTHONPATH": str(folder / "src")})


@pytest.fixture
def postgres(postgres_server):
    """The URL of a new database."""
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def java():
    require(shutil.which("java"), "Spark needs Java 17, and there is no java on the PATH")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    # Nothing here runs long enough to repay Java's optimizing compiler. This reaches every Java that a test starts.
    os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"


@pytest.fixture(scope="session")
def spark(java, tmp_path_factory):
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g",
        # The tests make the same statements again and again, and the default keeps less than one run's compiled code.
        "spark.sql.codegen.cache.maxEntries": "5000",
        # basketql would raise it, and each task of each tiny job would then clear a table for two million groups.
        "spark.sql.codegen.aggregate.fastHashMap.capacityBit": "16",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "3",
        # Even a few baskets then lie in several partitions.
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.session.timeZone": "America/New_York",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(params=["duckdb", pytest.param("spark", marks=pytest.mark.xdist_group("spark"))])
def engine(request, monkeypatch, _following_hints):
    if request.param == "spark":
        monkeypatch.setattr(basketql, "mine", partial(on_spark.mine_on_both, request.getfixturevalue("spark")))
    return request.param


def is_slow(item):
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    needs = {value.lower() for value in values if isinstance(value, str)} & {
        "spark",
        "postgres",
        "postgresql",
        "mariadb",
        "bucket",
    }
    return needs or SLOW_FIXTURES.intersection(item.fixturenames)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Before -m selects any."""
    if not on_spark.WANTS_EVERY_CASE:
        marked = [
            item for item in items if "spark_cases" in item.keywords and item.callspec.params["engine"] == "spark"
        ]
        spare = spare_cases(marked, lambda case: case.get_closest_marker("spark_cases").args[0])
        items[:] = [item for item in items if item not in spare]
    spare = spare_cases([item for item in items if not is_slow(item)], lambda case: QUICK_CASES)
    for item in items:
        if item in spare or is_slow(item):
            item.add_marker("slow")


def spare_cases(items, most_of):
    """The cases of each test beyond its most. Those that stay are evenly spread."""
    by_test = {}
    for item in items:
        by_test.setdefault(item.function, []).append(item)
    spare = set()
    for cases in by_test.values():
        if most := most_of(cases[0]):
            spare |= set(cases) - {cases[(2 * n + 1) * len(cases) // (2 * most)] for n in range(most)}
    return spare
