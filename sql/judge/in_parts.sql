-- One row per rule, with its four counts in each part.
SELECT rule.*
{% for n in range(parts) %}
     , coalesce(z.n{{ n }}, 0) AS both{{ n }}, coalesce(a.n{{ n }}, 0) AS antecedent{{ n }}, coalesce(c.n{{ n }}, 0) AS consequent{{ n }}, coalesce(part.n{{ n }}, 0) AS baskets{{ n }}
{% endfor %}
FROM {{ rules }} AS rule
LEFT JOIN {{ counts }} AS z ON z.itemset_id = rule.itemset_id
LEFT JOIN {{ counts }} AS a ON a.itemset_id = rule.antecedent_id
LEFT JOIN {{ counts }} AS c ON c.itemset_id = rule.consequent_id
LEFT JOIN {{ sizes }} AS part ON part.segment_id = rule.segment_id
