{% from "db/macros.sql" import in_batch %}
{% set threshold = ", a.min_count" if is_segmented else "" %}
-- One row per frequent itemset of the next level. A twin is a subset that is in exactly the same baskets.
{% if counted %}
-- The candidates that the self-join counted.
SELECT a.itemset_id AS prefix_id, b.item_id, b.first_slot, total::{{ count_type }} AS support_count,
       CASE total WHEN a.support_count THEN a.itemset_id WHEN b.support_count THEN b.itemset_id END AS twin_id{{ threshold }}
FROM {{ counted }} AS counts
JOIN {{ itemsets }} AS a ON a.itemset_id = (candidate >> 32)::INTEGER
JOIN {{ itemsets }} AS b ON b.itemset_id = (candidate & 4294967295)::INTEGER
{{ "WHERE total >= a.min_count" if is_segmented }}
{{ "UNION ALL" if any_implied }}
{% endif %}
{% if any_implied %}
-- An itemset with a twin has the twin's extensions, which need no counting.
SELECT a.itemset_id AS prefix_id, b.item_id, b.first_slot, b.support_count, b.itemset_id AS twin_id{{ threshold }}
FROM {{ itemsets }} AS a
JOIN {{ itemsets }} AS b ON b.prefix_id = a.twin_id AND b.item_id > a.item_id
WHERE {{ in_batch("a.itemset_id", batch, batches) }}
UNION ALL
-- An item that is in every basket of a prefix is in every basket of the prefix's extensions.
SELECT a.itemset_id, b.item_id, b.first_slot, a.support_count, a.itemset_id{{ threshold }}
FROM {{ itemsets }} AS a
JOIN {{ itemsets }} AS b ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
WHERE a.twin_id IS NULL AND b.twin_id = b.prefix_id AND {{ in_batch("a.itemset_id", batch, batches) }}
{% endif %}
-- Ids follow the order of the rows. Sorted, they are the same in every run, and siblings lie together.
ORDER BY prefix_id, item_id
