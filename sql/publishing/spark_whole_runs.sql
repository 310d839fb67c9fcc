-- One row per row of a run that was published to its end.
SELECT * FROM {{ database }}.stored_{{ name }} WHERE run_id IN (SELECT run_id FROM {{ database }}.stored_runs)
