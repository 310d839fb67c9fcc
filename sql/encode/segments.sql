{% from "db/macros.sql" import min_count_among %}
-- One row per segment, the pooled baskets included: its baskets, its items and its minimum count.
SELECT segment_id, segment, basket_count, coalesce(item_count, 0) AS item_count, {{ min_count_among("basket_count", settings, "segment_id") }} AS min_count
FROM {{ sizes }}
LEFT JOIN (SELECT segment_id, count(*) AS item_count FROM {{ segment_counts }} GROUP BY segment_id) USING (segment_id)
LEFT JOIN {{ names }} USING (segment_id)
