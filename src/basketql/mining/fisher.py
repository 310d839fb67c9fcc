"""Fisher's exact test, one-sided, in SQL."""

from basketql.engines.duckdb_engine import Engine
from basketql.registry import Counts
from basketql.templates import render

_OF_A_RULE = Counts()


def with_log_p(engine: Engine, rows: str, counts: Counts = _OF_A_RULE, name: str = "log_p") -> str:
    """A SELECT of the rows, with the logarithm of the chance of so many baskets with both sides, or more."""
    tables = f"(SELECT {', '.join(counts)} FROM {rows} AS row) AS tables (together, x, y, total)"
    log_ps = engine.create("log_ps", "judge/fisher", tables=tables)
    return render("judge/with_log_p", rows=rows, log_ps=log_ps, counts=counts, name=name)
