-- One row per pair and per item of any pair, as a list of ids.
SELECT itemset_id, [first_id, second_id] AS item_ids FROM {{ pairs }}
UNION ALL
SELECT item_id, [item_id] FROM (SELECT DISTINCT unnest([first_id, second_id]) AS item_id FROM {{ pairs }})
