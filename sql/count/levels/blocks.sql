{% from "db/macros.sql" import basket_count, in_batch, is_sure, last_item_bitmaps, packed %}
{% set is_level_3 = bitmaps == pair_bitmaps %}
-- One row per candidate and block: two itemsets that differ in their last item, and the baskets that they share there.
-- Within the first itemset's baskets, the second one's are those of the pair of its first and its last item.
SELECT {{ packed("a.itemset_id", "b.itemset_id") }} AS candidate, a.needed,
       {{ basket_count(block_words, "a", "b" if is_level_3 else "pair") }} AS baskets
FROM (SELECT * FROM {{ bitmaps }} WHERE {{ in_batch("itemset_id", batch, batches) }}) AS a
{% if is_level_3 %}
JOIN {{ bitmaps }} AS b
  ON {{ packed("b.prefix_id", "b.block") }} = {{ packed("a.prefix_id", "a.block") }} AND b.item_id > a.item_id
{% else %}
JOIN (SELECT * FROM {{ itemsets }} WHERE NOT {{ is_sure() }}) AS b
  ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
JOIN {{ last_item_bitmaps(pair_bitmaps, itemsets, uses_few_pairs) }} AS pair
  ON pair.slot = b.first_slot + a.block
{% endif %}
{{ computed_once }}
