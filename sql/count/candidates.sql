{% from "count/macros.sql" import is_sure %}
-- One row: the pairs of siblings in a level, whether any pair must be counted, and whether any has a twin.
SELECT sum(siblings * (siblings - 1) // 2), coalesce(bool_or(any_counted), false), max(twins) > 0
FROM (
    SELECT count(*) AS siblings, count(twin_id) AS twins,
           min(CASE WHEN twin_id IS NULL THEN item_id END) < max(CASE WHEN NOT {{ is_sure() }} THEN item_id END) AS any_counted
    FROM {{ itemsets }}
    GROUP BY prefix_id
)
