{% from "read/text_macros.sql" import list_of %}
-- One row per segment and stored itemset that is within the antecedent, or is a part of it with the whole consequent.
-- Each of the rule's items is a bit.
SELECT segment, sum(1 << (list_position({{ list_of(keys) }}, item_key) - 1))::INTEGER AS bits, any_value(support_count), itemset_id
FROM {{ schema }}.itemset_items JOIN {{ schema }}.stored_itemset_rows USING (run_id, itemset_id)
WHERE run_id = {{ run_id }} AND item_key IN {{ list_of(keys) }}
GROUP BY segment, itemset_id
HAVING count(*) = any_value(size) AND bits & {{ consequent_bits }} IN (0, {{ consequent_bits }})
