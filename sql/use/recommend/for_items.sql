{% from "read/text_macros.sql" import list_of %}
-- One row per item that a rule recommends for one basket, with the best such rule.
SELECT DISTINCT ON (item_key) item, item_key, antecedent, labels, rule_id, confidence, lift, support_count, 'rule' AS basis
FROM {{ rules }}
-- Unlike IN, the first test is made in the scan, which then reads no other column of most rows.
WHERE list_position({{ list_of(keys) }}, rarest_key) > 0 AND list_has_all({{ list_of(keys) }}, keys)
ORDER BY place ASC
