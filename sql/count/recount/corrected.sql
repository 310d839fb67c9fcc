-- The itemsets of a level, or the items, in the order of their ids and with their counts among all baskets.
SELECT counted.* {{ "EXCLUDE (itemset_id) " if is_numbered }}REPLACE (n0 AS support_count)
FROM {{ table }} AS counted JOIN {{ counts }} AS counts ON counts.itemset_id = counted.{{ key }}
ORDER BY counted.{{ key }}
