-- One row per item of an itemset: its code and its segment.
SELECT itemset_id, code, segment_id
FROM {{ members }}{{ " SEMI JOIN %s USING (itemset_id)" % (ids,) if ids }} JOIN {{ items }} USING (item_id)
