-- One row: the items that all these baskets share, and the item that most of them share besides.
SELECT count(*) FILTER (is_shared),
       count(*) FILTER (is_shared AND {{ confidence }} >= {{ min_confidence | literal }}),
       max(support_count) FILTER (is_shared),
       max(item_id) FILTER (is_shared),
       arg_max(item_id, (baskets, item_id)) FILTER (NOT is_shared)
FROM {{ counts }}
JOIN {{ items }} USING (item_id)
WHERE baskets >= {{ min_count }}
