-- One row per frequent pair and order of its items.
SELECT unnest([prefix_id, item_id]) AS item_id, unnest([item_id, prefix_id]) AS neighbour_id, support_count FROM {{ pairs }}
