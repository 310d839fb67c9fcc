-- One row per itemset: the ids of its items, from the rarest.
SELECT itemset_id, list_sort(list(item.item_id)) AS item_ids
FROM {{ members }} JOIN {{ items }} AS item USING (code{{ ", segment_id" if is_segmented }})
GROUP BY itemset_id
