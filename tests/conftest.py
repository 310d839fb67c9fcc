import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from postgres_server import Server, find_programs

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
