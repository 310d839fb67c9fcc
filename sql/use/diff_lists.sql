{% macro labels(run) -%}
(SELECT itemset_id, list_sort(list(item), 'ASC') AS labels FROM {{ schema }}.itemset_items WHERE run_id = {{ run.run_id }} GROUP BY itemset_id)
{%- endmacro %}
-- The same changes, with each side as a list.
SELECT listed.* REPLACE (coalesce(new_x.labels, old_x.labels) AS antecedent, coalesce(new_y.labels, old_y.labels) AS consequent)
FROM (
{{ rows }}
) AS listed
{% for side, run in {"old": old, "new": new}.items() %}
LEFT JOIN {{ labels(run) }} AS {{ side }}_x ON {{ side }}_x.itemset_id = {{ side }}_rule_id // {{ factor }}
LEFT JOIN {{ labels(run) }} AS {{ side }}_y ON {{ side }}_y.itemset_id = {{ side }}_rule_id % {{ factor }}
{% endfor %}
ORDER BY {{ order }}
