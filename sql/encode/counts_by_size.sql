{% from "db/macros.sql" import below, in_segments %}
{% set segment = "segment_id, " if is_segmented else "" %}
-- One row per segment, item and class of size: its baskets.
SELECT {{ "0 AS " if not is_segmented }}segment_id, {{ below("own_code", last_code + 1) }} AS code, part, count(*) AS baskets
FROM (
    SELECT {{ segment }}part, {{ dialect.unnest }}(codes) AS own_code
    FROM (SELECT {{ segment }}({{ part }})::SMALLINT AS part, codes FROM {{ in_segments(baskets, dialect) if is_segmented else baskets }})
)
GROUP BY {{ segment }}code, part
