-- One row per rule, with its four counts in each part.
SELECT rule.*
{% for n in range(parts) %}
     , z.n{{ n }} AS both{{ n }}, a.n{{ n }} AS antecedent{{ n }}, c.n{{ n }} AS consequent{{ n }}, every.n{{ n }} AS baskets{{ n }}
{% endfor %}
FROM {{ rules }} AS rule
JOIN {{ counts }} AS z ON z.itemset_id = rule.itemset_id
JOIN {{ counts }} AS a ON a.itemset_id = rule.antecedent_id
JOIN {{ counts }} AS c ON c.itemset_id = rule.consequent_id
JOIN {{ counts }} AS every ON every.itemset_id = -1 - rule.segment_id
