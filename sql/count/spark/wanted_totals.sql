-- One row per itemset of two items that is in any basket.
SELECT itemset_id, 0 AS part, total AS support_count
FROM {{ itemsets }} JOIN {{ totals }} ON pair = item_ids[1]::{{ key_type }} * {{ item_count }} + item_ids[2]
