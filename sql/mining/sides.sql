-- One row for each of the given itemsets: its labels.
SELECT itemset_id, list_sort(list(label))
FROM {{ members }}
JOIN {{ items }} USING (item_id)
WHERE itemset_id IN ({{ ids | join(", ") }})
GROUP BY itemset_id
