-- One row per run, with what decides whether it stays. The SQL is the same in DuckDB, PostgreSQL and Spark.
SELECT run_id, run_uuid, name, key, finished_at, basket_count + coalesce(holdout_basket_count, 0)
FROM {{ runs }}
