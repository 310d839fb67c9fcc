-- One row: the pairs that the baskets hold between them, and the most frequent items in one basket.
SELECT coalesce(sum(len(item_ids) * (len(item_ids) - 1) // 2), 0), coalesce(max(len(item_ids)), 0)
FROM {{ baskets }}
