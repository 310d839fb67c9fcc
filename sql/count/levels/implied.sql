{% from "db/macros.sql" import in_batch %}
-- One row per frequent itemset of the next level whose count needs no bitmap: the level joined to itself by twins.
-- An itemset with a twin has the twin's extensions.
SELECT a.itemset_id AS prefix_id, b.item_id, b.first_slot, b.support_count, b.itemset_id AS twin_id{{ ", a.min_count" if is_segmented }}
FROM {{ itemsets }} AS a
JOIN {{ itemsets }} AS b ON b.prefix_id = a.twin_id AND b.item_id > a.item_id
WHERE {{ in_batch("a.itemset_id", batch, batches) }}
UNION ALL
-- An item that is in every basket of a prefix is in every basket of the prefix's extensions.
SELECT a.itemset_id, b.item_id, b.first_slot, a.support_count, a.itemset_id{{ ", a.min_count" if is_segmented }}
FROM {{ itemsets }} AS a
JOIN {{ itemsets }} AS b ON b.prefix_id = a.prefix_id AND b.item_id > a.item_id
WHERE a.twin_id IS NULL AND b.twin_id = b.prefix_id AND {{ in_batch("a.itemset_id", batch, batches) }}
