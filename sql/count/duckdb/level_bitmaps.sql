{% from "count/macros.sql" import basket_count, is_sure, last_item_bitmaps, needed %}
-- One row per itemset that will be counted against a later sibling, and block that has any of its baskets.
WITH wanted AS NOT MATERIALIZED (
    SELECT * FROM {{ itemsets }}
    JOIN (SELECT prefix_id, max(item_id) AS last_id FROM {{ itemsets }} WHERE NOT {{ is_sure() }} GROUP BY prefix_id)
        USING (prefix_id)
    WHERE twin_id IS NULL AND item_id < last_id
), shared AS (
    SELECT new.itemset_id, new.prefix_id, new.item_id, new.first_slot, new.support_count, prefix.block{{ ", new.min_count" if is_segmented }}
{% for n in range(block_words) %}
         , prefix.w{{ n }} & pair.w{{ n }} AS w{{ n }}
{% endfor %}
    FROM {{ bitmaps }} AS prefix
    JOIN wanted AS new ON new.prefix_id = prefix.itemset_id
    JOIN {{ last_item_bitmaps(pair_bitmaps, itemsets, uses_few_pairs) }} AS pair
      ON pair.slot = new.first_slot + prefix.block
)
SELECT * EXCLUDE (support_count, baskets), {{ needed("baskets", "min_count" if is_segmented else min_count) }} AS needed
FROM (SELECT *, {{ basket_count(block_words, "shared", weights=weights) }} AS baskets FROM shared {{ computed_once }})
WHERE baskets > 0
