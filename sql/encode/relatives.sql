{% from "db/macros.sql" import packed %}
-- One row per pair of frequent items that no itemset may hold: a value and its ancestor.
SELECT {{ packed("least(a.item_id, b.item_id)", "greatest(a.item_id, b.item_id)") }} AS pair
FROM {{ items }} AS a
{% if segments %}
JOIN (SELECT segment_id, segment FROM {{ segments }}) AS segment ON segment.segment_id = a.segment_id
{% endif %}
JOIN {{ ancestors }} AS ancestry ON ancestry.code = a.code AND ancestry.segment IS NOT DISTINCT FROM {{ "segment.segment" if segments else "NULL" }}
JOIN {{ items }} AS b ON b.code = ancestry.ancestor{{ " AND b.segment_id = a.segment_id" if segments }}
