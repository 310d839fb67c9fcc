{% from "db/macros.sql" import in_segments %}
-- One row per segment and item that is in one of its baskets.
SELECT segment_id, code, count(*) AS support_count
FROM (SELECT segment_id, {{ w.unnest }}(codes) AS code FROM {{ in_segments(baskets, true, w) }})
GROUP BY segment_id, code
