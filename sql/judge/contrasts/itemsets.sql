-- One row per itemset that a test needs: its left side and all its items, in its segment and in the pooled baskets.
SELECT DISTINCT * FROM (
    SELECT unnest([segment_id, segment_id, 0, 0]) AS segment_id, unnest([left_codes, codes, left_codes, codes]) AS codes FROM {{ tests }}
)
WHERE len(codes) > 0
