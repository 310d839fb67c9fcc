-- One row per item of the itemsets, numbered from the rarest.
SELECT code, segment_id, coalesce(support_count, 0) AS support_count,
       (row_number() OVER (ORDER BY coalesce(support_count, 0), segment_id, code) - 1)::INTEGER AS item_id
FROM (SELECT DISTINCT code, segment_id FROM {{ members }})
LEFT JOIN {{ item_counts }} USING (code{{ ", segment_id" if is_segmented }})
