{% from "db/macros.sql" import union %}
-- One row per itemset of up to {{ longest }} items that the search has counted, with its sorted codes.
SELECT itemset_id, segment_id, codes, support_count
FROM (
    SELECT itemset_id, any_value(segment_id) AS segment_id, list_sort(list(code::INTEGER)) AS codes
    FROM {{ members }} WHERE itemset_id < {{ levels[-1].first_id + levels[-1].rows }}
    GROUP BY itemset_id
)
JOIN ({% for level in levels %}{{ " UNION ALL " if not loop.first }}SELECT itemset_id, support_count FROM {{ level.itemsets }}{% endfor %}) USING (itemset_id)
