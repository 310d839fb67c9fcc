-- One row per rule, with what PostgreSQL stores beside its ids. In the order of an index, rows go in faster.
SELECT r.*, antecedent_id::BIGINT * {{ factor }} + consequent_id AS rule_id, {{ key }} AS rule_key,
       x.items AS antecedent, y.items AS consequent, x.size AS antecedent_size, y.size AS consequent_size,
       x.support_count AS antecedent_count, y.support_count AS consequent_count,
       {{ "s.segment, coalesce(s.basket_count, %d)" % baskets if segments else baskets }} AS basket_count
FROM ({{ rules }}) AS r
JOIN ({{ itemsets }}) AS x ON x.itemset_id = antecedent_id
JOIN ({{ itemsets }}) AS y ON y.itemset_id = consequent_id
{% if segments %}
LEFT JOIN ({{ segments }}) AS s ON s.segment_id = y.segment_id
{% endif %}
ORDER BY x.fingerprint | (1::BIGINT << 62), y.fingerprint
