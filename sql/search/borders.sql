-- One row per longest itemset that has a frequent superset: the count of its commonest one.
SELECT subset_id AS itemset_id, max(support_count) AS superset_count FROM {{ links }} GROUP BY subset_id
