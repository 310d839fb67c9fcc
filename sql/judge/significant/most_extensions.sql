-- One row: at most how many rules the next step makes.
SELECT coalesce(sum(neighbours), 0)
FROM {{ rules }} JOIN (SELECT item_id, count(*) AS neighbours FROM {{ neighbours }} GROUP BY item_id) ON item_id = item_ids[1]
