{% from "db/macros.sql" import union %}
-- One row per item and block, among the first {{ blocks }}.
SELECT * FROM {{ union(bitmaps) }} WHERE block < {{ blocks }}
