{% from "read/text_macros.sql" import list_of %}
-- One row per rule that may recommend, with the items of its left side. Those with one rarest item lie together.
WITH sides AS (
    SELECT itemset_id AS antecedent_id, list(item_key) AS keys, list_sort(list(item), 'ASC') AS labels, arg_min(item_key, item_id) AS rarest_key
    FROM {{ schema }}.stored_itemset_items JOIN {{ schema }}.stored_items USING (run_id, item_id)
    WHERE run_id = {{ run_id }}{{ " AND item_key IN " ~ list_of(keys) if keys }}
    GROUP BY itemset_id
)
SELECT * FROM (
{% with antecedents = "SELECT antecedent_id FROM sides" if keys else "" %}
{% include "use/recommend/rules.sql" %}
{% endwith %}
)
JOIN sides USING (antecedent_id)
WHERE len(keys) = antecedent_size
ORDER BY rarest_key ASC
