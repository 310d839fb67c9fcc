{% from "db/macros.sql" import union %}
-- One row per rule: the splits of each size that meet the thresholds.
SELECT *{{ ", 0 AS segment_id, %d::BIGINT AS basket_count" % basket_count if basket_count }} FROM {{ union(parts) }}
