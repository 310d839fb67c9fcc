{% set ids = {"itemset_id": "support_count", "antecedent_id": "antecedent_count", "consequent_id": "consequent_count", "among_id": "basket_count"} %}
-- One row per test, with its four counts over all classes.
SELECT test.*{% for id, name in ids.items() %}, of_{{ id }}.total AS {{ name }}{% endfor %}

FROM {{ tests }} AS test
{% for id in ids %}
JOIN (SELECT itemset_id, total FROM {{ by_size.counts }}) AS of_{{ id }} ON of_{{ id }}.itemset_id = test.{{ id }}
{% endfor %}
