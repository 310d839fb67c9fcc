{% from "read/text_macros.sql" import list_of %}
-- One row per item that a rule recommends for one basket, with the best such rule.
WITH basket AS (
    SELECT unnest({{ list_of(keys) }}) AS item_key
), held AS (
    SELECT itemset_id
    FROM {{ schema }}.itemset_items SEMI JOIN basket USING (item_key) JOIN {{ schema }}.stored_itemsets USING (run_id, itemset_id)
    WHERE run_id = {{ run_id }}
    GROUP BY itemset_id
    HAVING count(*) = any_value(size)
), best AS (
    SELECT * FROM (
{% with antecedents = "SELECT itemset_id FROM held" %}
{% include "use/recommend/rules.sql" %}
{% endwith %}
    )
    ANTI JOIN basket USING (item_key)
    QUALIFY place = min(place) OVER (PARTITION BY item_key)
)
SELECT {{ run_id }} AS run_id, (row_number() OVER (ORDER BY place ASC))::INTEGER AS rank, item, item_key,
       antecedent, rule_id, confidence, lift, support_count
FROM best
