-- One row per pair whose bitmap is needed: an itemset's first item with each of its others, and with each part.
SELECT DISTINCT item_ids[1] AS prefix_id, unnest(item_ids[2:]) AS item_id FROM {{ wanted.itemsets }}
UNION ALL
SELECT prefix_id, unnest(range({{ wanted.items.rows }}, {{ wanted.item_count }}))::INTEGER FROM (SELECT DISTINCT item_ids[1] AS prefix_id FROM {{ wanted.itemsets }})
