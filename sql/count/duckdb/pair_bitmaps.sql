{% from "db/macros.sql" import union %}
{% from "count/macros.sql" import basket_count, needed %}
-- One row per pair that has a sibling, and block that has any of its baskets: the bitmaps of level 2.
SELECT itemset_id, block.* EXCLUDE (pair), prefix_id, item_id, first_slot, first_slot + block.block AS slot,
       {{ needed(basket_count(block_words, "block", weights=weights), "min_count" if is_segmented else min_count) }} AS needed
FROM {{ union(blocks) }} AS block JOIN {{ pairs }} ON itemset_id = pair
-- Sorted, the rows that a join needs together are in the cache together.
ORDER BY slot
