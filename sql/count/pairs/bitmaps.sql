{% from "db/macros.sql" import basket_count, needed %}
-- One row per pair that has a sibling, and block that has any of its baskets: the pair's words side by side.
WITH wanted AS (
    SELECT itemset_id, prefix_id::{{ key_type }} * {{ item_count }} + item_id AS pair
    FROM {{ pairs }}
    SEMI JOIN (SELECT prefix_id FROM {{ pairs }} WHERE twin_id IS NULL GROUP BY prefix_id HAVING count(*) > 1)
        USING (prefix_id)
    WHERE twin_id IS NULL
), blocks AS (
    SELECT itemset_id, block
{% for n in range(block_words) %}
         , coalesce(bit_or(word) FILTER (WHERE place = {{ n }}), 0) AS w{{ n }}
{% endfor %}
    FROM (SELECT pair, word, word_no // {{ block_words }} AS block, word_no % {{ block_words }} AS place FROM {{ words }})
    JOIN wanted USING (pair)
    GROUP BY itemset_id, block
)
SELECT blocks.*, prefix_id, item_id, first_slot, first_slot + block AS slot,
       {{ needed(basket_count(block_words, "blocks"), "min_count" if is_segmented else min_count) }} AS needed
FROM blocks JOIN {{ pairs }} USING (itemset_id)
-- Sorted, the rows that a join needs together are in the cache together.
ORDER BY slot
