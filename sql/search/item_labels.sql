{% from "read/text_macros.sql" import fingerprint %}
-- One row per frequent item, described as an itemset. `rank` is its place among the labels in code point order.
SELECT item_id AS itemset_id, -1 AS prefix_id, item_id, -1 AS stem_id,
       (row_number() OVER (ORDER BY label, item_key))::INTEGER AS rank,
       label AS items, 1 AS size, support_count, {{ fingerprint("item_key") }} AS fingerprint
FROM {{ items }}
