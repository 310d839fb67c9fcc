import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from postgres_server import Server, find_programs

pytest.register_assert_rewrite("on_spark")
import on_spark  # noqa: E402

import basketql  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BASKETQL_DB", raising=False)


@pytest.fixture(scope="session")
def public_data():
    if not (folder := os.environ.get("BASKETQL_TEST_DATA")):
        pytest.skip("BASKETQL_TEST_DATA does not name the folder of public data")
    return Path(folder)


@pytest.fixture(scope="session")
def postgres_server():
    if not (programs := find_programs()):
        assert not os.environ.get("BASKETQL_TEST_EVERYTHING"), "PostgreSQL is not installed"
        pytest.skip("PostgreSQL's initdb is not installed")
    with Server(programs) as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    """The URL of a new database."""
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def java():
    if not shutil.which("java"):
        assert not os.environ.get("BASKETQL_TEST_EVERYTHING"), "Java is not installed"
        pytest.skip("Spark needs Java 17, and there is no java on the PATH")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"


@pytest.fixture(scope="session")
def spark(java, tmp_path_factory):
    from pyspark.sql import SparkSession

    settings = {
        "spark.driver.bindAddress": "127.0.0.1",
        # Nothing here runs long enough to repay Java's optimizing compiler.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC",
        "spark.driver.memory": "2g",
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
def engine(request, monkeypatch):
    if request.param == "spark":
        monkeypatch.setattr(basketql, "mine", partial(on_spark.mine_on_both, request.getfixturevalue("spark")))
    return request.param


def pytest_collection_modifyitems(items):
    items[:] = on_spark.chosen_cases(items)
