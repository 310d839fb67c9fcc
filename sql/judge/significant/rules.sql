-- One row per significant rule, with the test of its whole antecedent.
SELECT item_ids, item_id AS consequent_id, support_count, antecedent_count, log_p, expected_count, adjusted_log_p
FROM {{ tests }} JOIN {{ itemsets }} USING (itemset_id)
WHERE is_whole
