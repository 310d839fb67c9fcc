-- One row per basket with two frequent items or more: their ids.
WITH lookup AS (
    SELECT list(item_id::{{ id_type }} ORDER BY code) AS id_of_code
    FROM (SELECT code FROM {{ catalog }}) LEFT JOIN {{ items }} USING (code)
)
SELECT item_ids
FROM (
    SELECT list_filter(list_select(id_of_code, codes), lambda id: id IS NOT NULL) AS item_ids
    FROM {{ baskets }} CROSS JOIN lookup
    WHERE len(codes) > 1
)
WHERE len(item_ids) > 1
