-- One row per rule with one item on the right, whatever its confidence.
SELECT itemset_id, subset_id AS antecedent_id, item_id AS consequent_id, {{ confidence("support_count", "subset_count") }} AS confidence FROM {{ links }}
