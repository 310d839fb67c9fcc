{% from "count/spark_macros.sql" import paths %}
-- One row per itemset that may be counted against a later sibling. In place of a bitmap, it has the slots of the pairs
-- whose bitmaps it is the intersection of.
SELECT new.*, first_id, list_append(slots, new.first_slot::INTEGER) AS slots
FROM {{ itemsets }} AS new
JOIN {{ paths(bitmaps, pair_bitmaps, pairs) }} AS prefix ON prefix.itemset_id = new.prefix_id
WHERE new.twin_id IS NULL
