-- One row per itemset that is at most {{ most }} items from a generator. A subset that is missing was further.
SELECT new.* EXCLUDE (itemset_id), itemset_id AS counted_id, distance
FROM {{ level.itemsets }} AS new
JOIN (
    SELECT link.itemset_id, if(bool_and(support_count < subset_count AND distance = 0), 0, min(distance) + 1)::TINYINT AS distance
    FROM {{ links }} AS link JOIN (SELECT itemset_id AS subset_id, distance FROM {{ distances }}) USING (subset_id)
    GROUP BY link.itemset_id
    HAVING count(*) = {{ level.size }}
) USING (itemset_id)
WHERE distance <= {{ most }}
ORDER BY counted_id
