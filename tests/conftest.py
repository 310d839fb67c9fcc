import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
