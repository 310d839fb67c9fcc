{% from "macros.sql" import union %}
-- One row per itemset, as it is stored.
SELECT itemset_id, items, size, support_count, fingerprint FROM {{ union(labels) }}
