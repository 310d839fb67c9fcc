{% set ids = {"itemset_id": "support_count", "antecedent_id": "antecedent_count", "consequent_id": "consequent_count", "among_id": "basket_count"} %}
-- One row per test, with its four counts over all classes.
WITH totals AS MATERIALIZED (SELECT itemset_id, sum(whole)::BIGINT AS total FROM {{ by_size }} GROUP BY itemset_id)
SELECT test.*{% for id, name in ids.items() %}, coalesce(of_{{ id }}.total, 0) AS {{ name }}{% endfor %}

FROM {{ tests }} AS test
{% for id in ids %}
LEFT JOIN totals AS of_{{ id }} ON of_{{ id }}.itemset_id = test.{{ id }}
{% endfor %}
