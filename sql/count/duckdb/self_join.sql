{% from "db/macros.sql" import in_batch, packed %}
{% from "count/macros.sql" import basket_count, is_sure, last_item_bitmaps %}
-- One row per frequent candidate of the next level. This is Apriori's join of a level to itself: a candidate is two
-- itemsets, a and b, that differ in their last item, and its count is the baskets that they share, block by block.
SELECT candidate, sum(baskets::DOUBLE) AS total
FROM (
    SELECT {{ packed("a.itemset_id", "b.itemset_id") }} AS candidate, a.needed,
           {{ basket_count(block_words, "a", "b" if size == 2 else "pair", weights) }} AS baskets
    FROM (SELECT * FROM {{ bitmaps }} WHERE {{ in_batch("itemset_id", batch, batches) }}) AS a
{% if size == 2 %}
    JOIN {{ bitmaps }} AS b
      ON {{ packed("b.prefix_id", "b.block") }} = {{ packed("a.prefix_id", "a.block") }} AND b.item_id > a.item_id
{% else %}
    JOIN (SELECT * FROM {{ itemsets }} WHERE NOT {{ is_sure() }}) AS b
      ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
    -- Within a's baskets, b's are those of the pair of its first and its last item.
    JOIN {{ last_item_bitmaps(pair_bitmaps, itemsets, uses_few_pairs) }} AS pair
      ON pair.slot = b.first_slot + a.block
{% endif %}
    {{ computed_once }}
)
WHERE baskets >= needed
GROUP BY candidate
HAVING total >= {{ min_count }}
