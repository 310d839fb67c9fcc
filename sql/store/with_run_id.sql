-- One row per row of a run's table, with the id that the run has in the store that it goes into.
SELECT {{ run_id }} AS run_id, * FROM {{ rows }}
