-- One row per itemset that holds any of the items, or only such items.
SELECT itemset_id
FROM {{ members }}
GROUP BY itemset_id
HAVING {{ "bool_and" if only else "bool_or" }}(item_id IN {{ ids }})
