-- The rows, with the counts that their itemsets have among all baskets.
SELECT row.* REPLACE ({% for column in ids %}{{ ", " if not loop.first }}of_{{ column }}.support_count AS {{ column }}{% endfor %})
FROM {{ rows }} AS row
{% for column, id in ids.items() %}
JOIN {{ counts }} AS of_{{ column }} ON of_{{ column }}.itemset_id = row.{{ id }}
{% endfor %}
