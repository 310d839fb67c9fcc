-- One row per segment and item that is found or expected in {{ fewest }} of its baskets: its counts, and those of all baskets.
WITH compared AS (
    SELECT segment_id, code FROM {{ item_counts }} WHERE segment_id > 0 AND support_count >= {{ fewest }}
    UNION
    SELECT segment.segment_id, code
    FROM (FROM {{ item_counts }} WHERE segment_id = 0 AND support_count >= {{ fewest }})
    JOIN (FROM {{ segments }} WHERE segment_id > 0) AS segment ON support_count::DOUBLE >= {{ fewest * basket_count }} / segment.basket_count
)
SELECT compared.segment_id, []::INTEGER[] AS left_codes, compared.code::INTEGER AS code, coalesce(own.support_count, 0) AS support_count,
       segment.basket_count AS antecedent_count, pooled.support_count AS consequent_count, {{ basket_count }}::BIGINT AS basket_count, 1::DOUBLE AS echo
FROM compared
LEFT JOIN {{ item_counts }} AS own USING (segment_id, code)
JOIN (FROM {{ item_counts }} WHERE segment_id = 0) AS pooled ON pooled.code = compared.code
JOIN {{ segments }} AS segment ON segment.segment_id = compared.segment_id
