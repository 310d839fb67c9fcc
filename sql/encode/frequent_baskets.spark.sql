-- One row per basket with two frequent items or more: their ids, in order. The largest of each partition come first.
SELECT explode(filter(array(sort_array(array_compact(transform(codes, code -> id_of_code[code - 1])))), ids -> size(ids) > 1)) AS item_ids
FROM (
    SELECT codes, (SELECT id_of_code FROM {{ w.sent }}
        SELECT list(item_id::{{ id_type }} ORDER BY code) AS id_of_code FROM (SELECT code FROM {{ catalog }}) LEFT JOIN {{ items }} USING (code)
    {{ w.end_sent }}) AS id_of_code
    FROM {{ baskets }}
)
SORT BY size(item_ids) DESC
