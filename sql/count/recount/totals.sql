{% from "db/macros.sql" import union %}
-- One row per itemset that is in any basket, over all slices.
SELECT itemset_id{% for name, total in totals.items() %}, {{ total }} AS {{ name }}{% endfor %}

FROM {{ union(tables) }}
GROUP BY itemset_id
