{% from "db/macros.sql" import union %}
-- The words of the frequent pairs that can be extended, under their itemset's id.
SELECT itemset_id AS pair, word_no, word
FROM {{ union(words) }}
JOIN (SELECT itemset_id, prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair FROM {{ wanted }}) USING (pair)
