-- One row: the sizes of the itemsets, the lines of their items, and the count of a typical first item.
SELECT list_sort(list(DISTINCT len(item_ids))), (SELECT sum(support_count) FROM {{ items }}), avg(support_count)
FROM {{ itemsets }} JOIN {{ items }} ON item_id = item_ids[1]
