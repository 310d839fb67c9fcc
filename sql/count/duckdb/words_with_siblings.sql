-- The words of the frequent pairs that can be extended, under their itemset's id.
SELECT itemset_id AS pair, word_no, word
FROM {{ words }}
JOIN (
    SELECT itemset_id, prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair
    FROM {{ pairs }}
    SEMI JOIN (SELECT prefix_id FROM {{ pairs }} WHERE twin_id IS NULL GROUP BY prefix_id HAVING count(*) > 1) USING (prefix_id)
    WHERE twin_id IS NULL
) USING (pair)
