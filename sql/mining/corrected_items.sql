-- One row per item, with the count that it has among all baskets.
SELECT item.* REPLACE (counted.support_count AS support_count)
FROM {{ items }} AS item
JOIN {{ baskets.segments.item_counts if baskets.segments else baskets.item_counts }} AS counted USING (code{{ ", segment_id" if baskets.segments }})
