"""The engine has no hidden modes."""

import time
from threading import Barrier

import duckdb
import pytest

from basketql.db.background import Background, side_by_side
from basketql.db.duckdb_engine import open_engine

SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name"
TABLES = "SELECT table_name FROM duckdb_tables() ORDER BY ALL"


@pytest.mark.parametrize(
    ("scope", "arguments"),
    [("joining_as_written", []), ("counting_in_array", [10**6]), ("in_order", []), ("saving", [])],
)
def test_settings_come_back_after_an_error(scope, arguments):
    with open_engine() as engine:
        before = engine.run(SETTINGS)

        def fail():
            with getattr(engine, scope)(*arguments):
                with getattr(engine, scope)(*arguments):
                    pass
                assert engine.run(SETTINGS) != before
                engine.run("SELECT error('no')")

        with pytest.raises(duckdb.InvalidInputException):
            fail()
        assert engine.run(SETTINGS) == before


def test_tables_of_two_threads_get_names_of_their_own_and_are_all_dropped():
    with open_engine(threads=2) as engine:
        with engine.dropping_tables(), Background(engine) as background:
            theirs = [background.start(lambda beside: beside.copy("rows", "range(3)")) for _ in range(20)]
            ours = [engine.copy("rows", "range(2)") for _ in range(20)]
        assert len({table.name for table in [*ours, *(future.result() for future in theirs)]}) == 40
        assert engine.run(TABLES) == []


def test_an_error_in_the_block_stops_the_background_and_one_there_reaches_the_block():
    def fail_while_it_runs(engine):
        with Background(engine) as background:
            endless = background.start(lambda beside: beside.run("SELECT sum(hash(range)) FROM range(1e15::BIGINT)"))
            while not endless.running():
                time.sleep(0.01)
            raise KeyError

    with open_engine(threads=2) as engine:
        with pytest.raises(KeyError):
            fail_while_it_runs(engine)
        with pytest.raises(ZeroDivisionError), Background(engine) as background:
            background.start(lambda beside: 1 / 0)


def test_tasks_side_by_side_run_at_once_and_give_their_results_in_order():
    both = Barrier(2, timeout=30)

    def task(beside, rows):
        both.wait()
        return beside.copy("rows", f"range({rows})")

    with open_engine(memory_bytes=10**9, threads=2) as engine:
        with engine.dropping_tables():
            assert [table.rows for table in side_by_side(engine, task, range(6))] == [0, 1, 2, 3, 4, 5]
        assert engine.run(TABLES) == []
