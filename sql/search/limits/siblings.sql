-- One row per level and number of siblings: how many prefixes have that many itemsets at a higher minimum count.
SELECT size, siblings, count(*) AS prefixes
FROM (
{% for level in levels %}
    {{ "UNION ALL " if not loop.first }}SELECT {{ level.size }} AS size, count(*) AS siblings
    FROM {{ level.itemsets }} WHERE support_count >= {{ min_count }} GROUP BY prefix_id
{% endfor %}
)
GROUP BY size, siblings
