-- One row: the frequent items that two runs have in common, and those of the run that has fewer.
SELECT count(*) FILTER (in_old AND in_new), least(count(*) FILTER (in_old), count(*) FILTER (in_new))
FROM (
    SELECT bool_or(run_id = {{ old_id }}) AS in_old, bool_or(run_id = {{ run_id }}) AS in_new
    FROM {{ schema }}.stored_items WHERE run_id IN ({{ old_id }}, {{ run_id }}) GROUP BY item_key
)
