-- One row per frequent itemset of the next level: its baskets, added up over the blocks.
-- A twin is a subset that is in exactly the same baskets.
SELECT a.itemset_id AS prefix_id, b.item_id, b.first_slot, total::{{ count_type }} AS support_count,
       CASE total WHEN a.support_count THEN a.itemset_id WHEN b.support_count THEN b.itemset_id END AS twin_id{{ ", a.min_count" if is_segmented }}
FROM {{ w.gathered }}(
    SELECT candidate, sum(baskets::DOUBLE) AS total
    FROM (
{% include "count/levels/blocks" ~ w.suffix ~ ".sql" %}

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
