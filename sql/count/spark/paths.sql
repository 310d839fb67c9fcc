-- One row per itemset that may be counted against a later sibling. In place of a bitmap, it has the slots of the pairs
-- whose bitmaps it is the intersection of.
{% if shorter %}
SELECT new.*, first_id, list_append(slots, new.first_slot::INTEGER) AS slots
FROM {{ itemsets }} AS new JOIN {{ shorter }} AS prefix ON prefix.itemset_id = new.prefix_id
{% else %}
SELECT *, prefix_id AS first_id, [first_slot::INTEGER] AS slots FROM {{ itemsets }} AS new
{% endif %}
WHERE new.twin_id IS NULL
