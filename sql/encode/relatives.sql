{% from "macros.sql" import packed %}
-- One row per pair of frequent items that no itemset may hold: a value and its ancestor.
SELECT {{ packed("least(a.item_id, b.item_id)", "greatest(a.item_id, b.item_id)") }} AS pair
FROM {{ items }} AS a
JOIN {{ ancestors }} AS ancestry ON ancestry.code = a.code
JOIN {{ items }} AS b ON b.code = ancestry.ancestor{{ " AND b.segment_id = a.segment_id" if is_segmented }}
