-- One row per rule, with its four counts in each part from the `first` on.
SELECT rule.*
{% for n in range(parts) %}
     , z.n{{ first + n }} AS both{{ n }}, a.n{{ first + n }} AS antecedent{{ n }}, c.n{{ first + n }} AS consequent{{ n }}, every.n{{ first + n }} AS baskets{{ n }}
{% endfor %}
FROM {{ rules }} AS rule
JOIN {{ counts }} AS z ON z.itemset_id = rule.itemset_id
JOIN {{ counts }} AS a ON a.itemset_id = rule.antecedent_id
JOIN {{ counts }} AS c ON c.itemset_id = rule.consequent_id
JOIN {{ counts }} AS every ON every.itemset_id = -1 - rule.segment_id
