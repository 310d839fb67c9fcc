{% from "db/macros.sql" import union %}
-- One row per recommendation, as it is stored.
SELECT basket_id::VARCHAR AS basket_id, rank, item_key, item, rule_id, confidence, lift
FROM {{ union(bests) }} JOIN {{ rules }} USING (place) JOIN (SELECT basket_no, basket_id FROM {{ baskets }}) USING (basket_no)
