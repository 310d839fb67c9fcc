{% from "db/macros.sql" import union %}
-- One row per itemset, as it is stored.
SELECT itemset_id, items, size, support_count, fingerprint{{ ", segment_id" if is_segmented }}
FROM {{ union(labels) }}
{% if is_segmented %}
JOIN (SELECT item_id, segment_id FROM {{ items }}) USING (item_id)
{% endif %}
