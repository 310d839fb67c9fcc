{% from "db/macros.sql" import union %}
-- The same rows of all ranges, with the items' codes.
SELECT item.code, other.code AS other_code, together, score
FROM {{ union(bests) }} AS best JOIN {{ items }} AS item USING (item_id) JOIN {{ items }} AS other ON other.item_id = other_id
