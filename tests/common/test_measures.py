"""A measure's formula gives one value in SQL and in Python."""

import math

import duckdb
import pytest

from basketql.common.measures import CONFIDENCE, IMPROVEMENT, LIFT, SUPPORT, Counts


@pytest.mark.parametrize(
    ("measure", "simpler", "expected"),
    [
        (SUPPORT, 0, 6 / 40),
        (CONFIDENCE, 0, 6 / 8),
        (LIFT, 0, 3),
        (IMPROVEMENT, 0.125, 6 / 8 - 10 / 40),
        (IMPROVEMENT, 0.875, 6 / 8 - 0.875),
    ],
)
def test_measure_has_one_value_in_sql_and_in_python(measure, simpler, expected):
    sql = f"SELECT {measure.sql(Counts('6', '8', '10', '40'))} FROM (SELECT {simpler}::DOUBLE AS simpler)"
    assert duckdb.sql(sql).fetchall() == [(expected,)]
    assert measure.of((6, 8, 10, 40), simpler=simpler) == expected


def test_undefined_measure_is_not_a_number():
    assert math.isnan(CONFIDENCE.of((0, 0, 10, 40)))
