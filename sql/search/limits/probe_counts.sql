-- One row per item of the baskets that the probe still looks at.
SELECT item_id, count(*) AS baskets, count(*) = {{ baskets.rows }} AS is_shared
FROM (SELECT {{ dialect.unnest }}(item_ids) AS item_id FROM {{ baskets }})
GROUP BY item_id
