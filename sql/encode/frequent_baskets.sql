-- One row per basket with two frequent items or more: their ids.
-- The largest come first. Long itemsets live in them, and then fill a few words in place of a bit here and there.
WITH lookup AS (
    SELECT list(item_id::{{ id_type }} ORDER BY code) AS id_of_code
    FROM (SELECT code FROM {{ catalog }}) LEFT JOIN {{ items }} USING (code)
), recoded AS (
    SELECT list_transform(codes, lambda code: id_of_code[code]) AS ids FROM {{ baskets }} CROSS JOIN lookup
)
SELECT item_ids
FROM (SELECT {{ "list_filter(ids, lambda id: id IS NOT NULL)" if has_rare_items else "ids" }} AS item_ids FROM recoded {{ computed_once }})
WHERE len(item_ids) > 1
ORDER BY least(len(item_ids), 255)::UTINYINT DESC
