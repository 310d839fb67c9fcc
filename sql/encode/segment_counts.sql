{% from "db/macros.sql" import in_segments %}
-- One row per segment and item that is in one of its baskets.
SELECT segment_id, code, count(*) AS support_count
FROM (SELECT segment_id, {{ dialect.unnest }}(codes) AS code FROM {{ in_segments(baskets, dialect) }})
GROUP BY segment_id, code
