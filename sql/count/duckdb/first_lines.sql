-- One row per line: its item's stretch of the sieve, and its basket's items.
SELECT * FROM (SELECT unnest(item_ids) AS first_id, item_ids{{ ", min_count" if is_segmented }} FROM {{ baskets }})
JOIN {{ stretches }} USING (first_id)
