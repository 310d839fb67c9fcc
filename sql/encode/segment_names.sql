-- One row per segment. The pooled baskets are segment 0.
SELECT segment, (row_number() OVER (ORDER BY segment))::INTEGER AS segment_id FROM {{ segments }}
