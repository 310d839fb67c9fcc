"""Runs statements in DuckDB, on Spark and behind URLs. Knows nothing of baskets."""
