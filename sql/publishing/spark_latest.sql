-- One row per row of the newest run of each name.
SELECT run.name, r.*
FROM {{ database }}.stored_{{ name }} AS r JOIN {{ database }}.stored_runs AS run ON run.run_id = r.run_id
WHERE r.run_id IN ({{ run_ids | join(", ") or "NULL" }})
