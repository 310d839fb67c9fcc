{% from "db/macros.sql" import in_segments %}
-- One row per segment and part: its baskets.
SELECT segment_id, part, count(*) AS basket_count
FROM (SELECT {{ "0 AS " if not is_segmented }}segment_id, {{ part }} AS part FROM {{ in_segments(baskets, dialect) if is_segmented else baskets }})
GROUP BY segment_id, part
