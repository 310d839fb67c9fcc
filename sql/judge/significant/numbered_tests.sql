-- One row per test, with the ids of its itemsets.
SELECT xy.itemset_id, x.itemset_id AS antecedent_id, y.itemset_id AS consequent_id, coalesce(others.itemset_id, -1 - segment_id) AS among_id,
       item_id, log_critical, len(among) = 0 AS is_whole, if(len(antecedent) = 1, 1, len(antecedent) + 1) AS tests
FROM {{ tests }} AS test
JOIN {{ itemsets }} AS xy ON xy.item_ids = test.item_ids
JOIN {{ itemsets }} AS x ON x.item_ids = antecedent
JOIN {{ itemsets }} AS y ON y.item_ids = consequent
LEFT JOIN {{ itemsets }} AS others ON others.item_ids = among
