{% from "db/macros.sql" import in_segments %}
-- One row per segment and part: its baskets.
SELECT segment_id, part, count(*) AS basket_count
FROM (SELECT segment_id, {{ part }} AS part FROM {{ in_segments(baskets, is_segmented, dialect) }})
GROUP BY segment_id, part
