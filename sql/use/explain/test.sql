-- One row: the rule as a test among all baskets. An itemset's id has a bit for each of its items.
SELECT {{ bits[0] }} AS itemset_id, {{ bits[1] }} AS antecedent_id, {{ bits[2] }} AS consequent_id, -1 AS among_id
