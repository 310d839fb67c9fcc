-- One row per item of an itemset: its code and its segment.
SELECT itemset_id, code, segment_id FROM (SELECT itemset_id, unnest(item_ids) AS item_id FROM {{ itemsets }}) JOIN {{ items }} USING (item_id)
