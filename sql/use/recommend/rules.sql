-- One row per rule that may recommend its one consequent. `place` counts from the best.
SELECT row_number() OVER (ORDER BY confidence DESC, lift DESC, rule.support_count DESC, consequent ASC, antecedent_size ASC, rule_id ASC) AS place,
       rule_id, rule_id // {{ factor }} AS antecedent_id, antecedent, antecedent_size, item_key, item, confidence, lift, rule.support_count
FROM {{ schema }}.stored_rule_rows AS rule
JOIN {{ schema }}.stored_items AS item ON item.run_id = rule.run_id AND item.item_id = rule_id % {{ factor }}
WHERE rule.run_id = {{ run_id }} AND segment IS NOT DISTINCT FROM {{ segment | literal }} AND consequent_size = 1 AND lift > 1
{% if antecedents %}
  AND antecedent_id IN ({{ antecedents }})
{% endif %}
