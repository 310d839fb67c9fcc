-- One row per item of a run, and per segment in which it is frequent.
SELECT item_id AS id, item_key, item AS label FROM {{ schema }}.stored_items
WHERE run_id = {{ run_id }}{{ " AND item_id IN " ~ ids if ids }}
