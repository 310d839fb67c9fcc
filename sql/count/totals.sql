{% from "db/macros.sql" import union %}
-- One row per itemset and part that has any basket with it.
SELECT itemset_id, part, {{ "sum" if overlap }}(support_count)::BIGINT AS support_count
FROM {{ union(counts) if counts else "(SELECT 0 AS itemset_id, 0 AS part, 0 AS support_count)" }}
WHERE support_count > 0
{{ "GROUP BY itemset_id, part" if overlap }}
