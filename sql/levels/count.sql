{% from "macros.sql" import basket_count, computed_once, in_batch, packed %}
-- One row per frequent itemset of the next level: two itemsets that differ in their last item, joined.
-- An itemset's twin is a subset of it that is in exactly the same baskets.
WITH shared AS (
    SELECT {{ packed("a.itemset_id", "b.itemset_id") }} AS candidate, a.needed,
           {{ basket_count(block_words, "a", "b") }} AS baskets
    FROM (
        -- With fewer than `needed` baskets in this block, all the other blocks cannot make a candidate frequent.
        SELECT *, greatest({{ min_count }} - support_count + {{ basket_count(block_words, "own") }}::INTEGER, 1)::FLOAT AS needed
        FROM {{ bitmaps }} AS own
        WHERE {{ in_batch("prefix_id", batch, batches) }}
    ) AS a
    JOIN (SELECT * FROM {{ bitmaps }} WHERE {{ in_batch("prefix_id", batch, batches) }}) AS b
      ON {{ packed("b.prefix_id", "b.block") }} = {{ packed("a.prefix_id", "a.block") }} AND b.item_id > a.item_id
    {{ computed_once() }}
), counts AS (
    SELECT candidate, sum(baskets::DOUBLE) AS total
    FROM shared
    WHERE baskets >= needed
    GROUP BY candidate
    HAVING total >= {{ min_count }}
)
SELECT a.itemset_id AS prefix_id, b.item_id, b.itemset_id AS sibling_id,
       CASE WHEN total = a.support_count THEN a.itemset_id END AS twin_id, total::{{ count_type }} AS support_count
FROM counts
JOIN {{ itemsets }} AS a ON a.itemset_id = (candidate >> 32)::INTEGER
JOIN {{ itemsets }} AS b ON b.itemset_id = (candidate & 4294967295)::INTEGER
