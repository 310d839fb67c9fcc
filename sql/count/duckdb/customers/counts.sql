-- One row per itemset that any customer bought: its baskets among some, and how often their customers return.
WITH returning_customers AS (
    SELECT itemset_id, bit_count(word & mask)::DOUBLE AS baskets
    FROM {{ words }} JOIN (SELECT key, mask FROM {{ masks }} WHERE NOT is_split) USING (key)
    WHERE has_repeats
    UNION ALL
    SELECT itemset_id, sum(bit_count(word & mask)::DOUBLE)
    FROM {{ words }} JOIN (SELECT * FROM {{ masks }} WHERE is_split) USING (key)
    WHERE (word & mask) <> 0
    GROUP BY itemset_id, customer_no
)
SELECT * FROM (SELECT itemset_id, sum(bit_count(word)) AS baskets FROM {{ words }} GROUP BY itemset_id)
LEFT JOIN (
    SELECT itemset_id, max(baskets)::BIGINT AS most, sum(baskets - 1)::BIGINT AS repeats, sum(baskets * (baskets - 1)) AS repeat_pairs
    FROM (SELECT * FROM returning_customers {{ computed_once }})
    WHERE baskets > 1
    GROUP BY itemset_id
) USING (itemset_id)
