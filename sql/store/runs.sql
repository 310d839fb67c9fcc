-- One row per run.
SELECT {{ columns | join(", ") }} FROM {{ schema }}.stored_runs
