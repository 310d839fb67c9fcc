-- One row per frequent pair that can be extended.
SELECT itemset_id, prefix_id, item_id
FROM {{ pairs }}
SEMI JOIN (SELECT prefix_id FROM {{ pairs }} WHERE twin_id IS NULL GROUP BY prefix_id HAVING count(*) > 1) USING (prefix_id)
WHERE twin_id IS NULL
