-- One row per run, with those of the columns that the store has.
SELECT COLUMNS('^({{ columns | join("|") }})$') FROM {{ schema }}.stored_runs
