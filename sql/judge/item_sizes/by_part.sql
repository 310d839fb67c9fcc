{% from "db/macros.sql" import in_segments %}
-- One row per segment, item and class of size: its baskets.
SELECT {{ "0 AS " if not is_segmented }}segment_id, code, part, count(*) AS baskets
FROM (
    SELECT segment_id, part, {{ dialect.unnest }}(codes) AS code
    FROM (SELECT segment_id, ({{ part }})::SMALLINT AS part, codes FROM {{ in_segments(baskets, is_segmented, dialect) }})
)
GROUP BY {{ "segment_id, " if is_segmented }}code, part
