-- One row per line that starts a pair. Sorted, an item's rows number its baskets densely, and the large baskets,
-- where long itemsets live, share few words.
SELECT item_id, basket_no
FROM (
    SELECT basket_no, unnest(item_ids) AS item_id, list_max(item_ids) AS last_id,
           least(len(item_ids), 255)::UTINYINT AS size
    FROM {{ baskets }}
)
WHERE item_id < last_id
ORDER BY item_id, size
