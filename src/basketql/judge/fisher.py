"""Fisher's exact test, one-sided, in SQL."""

from basketql.common.measures import Counts
from basketql.db.engine import Engine, Table
from basketql.db.templates import relation

_OF_A_RULE = Counts()


def log_ps_of(engine: Engine, rows: object, counts: Counts = _OF_A_RULE) -> Table:
    """For each distinct 2x2 table, the logarithm of the chance of so many baskets with both sides, or more."""
    tables = f"(SELECT {', '.join(counts)} FROM {rows} AS row) AS tables (together, x, y, total)"
    return engine.create("log_ps", "judge/fisher", tables=tables)


def join_log_ps(rows: object, log_ps: Table, counts: Counts = _OF_A_RULE, name: str = "log_p") -> str:
    return relation("judge/with_log_p", rows=rows, log_ps=log_ps, counts=counts, name=name)


def with_log_p(engine: Engine, rows: object, counts: Counts = _OF_A_RULE, name: str = "log_p") -> str:
    """The rows, each with the logarithm of its p-value."""
    return join_log_ps(rows, log_ps_of(engine, rows, counts), counts, name)
