{% from "macros.sql" import basket_count, in_batch, is_sure, last_item_bitmaps, packed %}
{# Spark would have to shuffle every candidate's words to meet a pair's, so it joins the level's own. #}
{% set joins_siblings = bitmaps == pair_bitmaps or w.is_spark %}
-- One row per frequent itemset of the next level: two itemsets that differ in their last item, joined and counted.
-- Within the first itemset's baskets, the second one's are those of the pair of its first and its last item.
-- A twin is a subset that is in exactly the same baskets.
SELECT a.itemset_id AS prefix_id, b.item_id, b.first_slot, total::{{ count_type }} AS support_count,
       CASE total WHEN a.support_count THEN a.itemset_id WHEN b.support_count THEN b.itemset_id END AS twin_id{{ ", a.min_count" if is_segmented }}
FROM {{ w.gathered }}(
    SELECT candidate, sum(baskets::DOUBLE) AS total
    FROM (
        SELECT {{ "/*+ SHUFFLE_HASH(b) */ " if w.is_spark }}{{ packed("a.itemset_id", "b.itemset_id") }} AS candidate, a.needed,
               {{ basket_count(block_words, "a", "b" if joins_siblings else "pair") }} AS baskets
        FROM (
            SELECT * FROM {{ bitmaps }}
            WHERE {{ in_batch("itemset_id", batch, batches) }}{{ " AND twin_id IS NULL" if joins_siblings and bitmaps != pair_bitmaps }}
        ) AS a
{% if joins_siblings %}
        JOIN {{ bitmaps }} AS b
          ON {{ packed("b.prefix_id", "b.block") }} = {{ packed("a.prefix_id", "a.block") }} AND b.item_id > a.item_id
{% else %}
        JOIN (SELECT * FROM {{ itemsets }} WHERE NOT {{ is_sure() }}) AS b
          ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
        JOIN {{ last_item_bitmaps(pair_bitmaps, itemsets, uses_few_pairs) }} AS pair
          ON pair.slot = b.first_slot + a.block
{% endif %}
        {{ w.computed_once }}
    )
    WHERE baskets >= needed
    GROUP BY candidate
    HAVING total >= {{ min_count }}
){{ w.end }} AS counts
JOIN {{ itemsets }} AS a ON a.itemset_id = (candidate >> 32)::INTEGER
JOIN {{ itemsets }} AS b ON b.itemset_id = (candidate & 4294967295)::INTEGER
{% if is_segmented %}
WHERE total >= a.min_count
{% endif %}
