{% from "db/macros.sql" import union %}
-- One row per recommendation, as it is stored.
SELECT basket_id::VARCHAR AS basket_id, rank, item_key, item, rule_id, confidence, lift, antecedent, basis
FROM (
    SELECT *, 'rule' AS basis FROM {{ union(bests) }} JOIN {{ rules }} USING (place)
{% if by_companions %}
    UNION ALL BY NAME SELECT * FROM {{ union(by_companions) }}
{% endif %}
)
JOIN (SELECT basket_no, basket_id FROM {{ baskets }}) USING (basket_no)
