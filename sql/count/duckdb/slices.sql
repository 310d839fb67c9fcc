-- One row per slice of the baskets and item: how many of the item's baskets come before the slice.
SELECT slice, first_id, (sum(count(*)) OVER (PARTITION BY first_id ORDER BY slice) - count(*))::BIGINT AS start
FROM (SELECT ((basket_no - {{ first }}) // {{ size }})::INTEGER AS slice, unnest(item_ids) AS first_id FROM {{ baskets }})
GROUP BY slice, first_id
