-- One row per row of a listing, with each itemset as a list of labels in place of one text.
WITH listed AS (
{{ rows }}
), labels AS (
    SELECT run_id AS of_run, itemset_id AS of_itemset, list_sort(list(item), 'ASC') AS labels
    FROM {{ schema }}.itemset_items
    WHERE run_id IN ({{ run_ids | join(", ") }})
      AND itemset_id IN ({% for id in itemsets.values() %}{{ " UNION ALL " if not loop.first }}SELECT {{ id }} FROM listed{% endfor %})
    GROUP BY ALL
)
SELECT listed.* REPLACE ({% for name in itemsets %}{{ ", " if not loop.first }}{{ name }}_labels.labels AS {{ name }}{% endfor %})
FROM listed
{% for name, id in itemsets.items() %}
JOIN labels AS {{ name }}_labels ON {{ name }}_labels.of_run = {{ run_of_row }} AND {{ name }}_labels.of_itemset = {{ id }}
{% endfor %}
ORDER BY listed.{{ order | join(", listed.") }}
