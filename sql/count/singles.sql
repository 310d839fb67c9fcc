-- One row per frequent itemset of one item. Its id is the item's, and its prefix is the empty set, -1.
SELECT item_id AS itemset_id, -1 AS prefix_id, item_id, support_count::{{ count_type }} AS support_count
FROM {{ items }}
