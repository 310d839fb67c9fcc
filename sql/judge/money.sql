-- One row per rule: what its items bring in together, and what the baskets that lack its consequent might add
-- beyond what baskets of their size buy anyway.
SELECT rule.*, z.revenue,
       (antecedent_count - support_count) * greatest(support_count - expected_count, 0) / antecedent_count * (c.revenue / consequent_count) AS opportunity
FROM {{ rules }} AS rule
JOIN {{ revenues }} AS z ON z.itemset_id = rule.itemset_id
JOIN {{ revenues }} AS c ON c.itemset_id = rule.consequent_id
