-- One row per segment, with what was found in it.
SELECT segment_id, segment, basket_count, item_count, min_count, coalesce(itemset_count, 0) AS itemset_count, coalesce(rule_count, 0) AS rule_count,
       coalesce(contrast_count, 0) AS contrast_count
FROM {{ segments }}
LEFT JOIN (SELECT segment_id, sum(itemsets)::BIGINT AS itemset_count FROM {{ sizes }} GROUP BY ALL) USING (segment_id)
LEFT JOIN (SELECT segment_id, count(*) AS rule_count FROM {{ rules if rules.rows else "(SELECT 0 AS segment_id)" }} GROUP BY ALL) USING (segment_id)
LEFT JOIN (SELECT segment, count(*) AS contrast_count FROM {{ contrasts or "(SELECT '' AS segment WHERE false)" }} GROUP BY ALL) USING (segment)
WHERE segment_id > 0
