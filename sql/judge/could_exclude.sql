-- One row per pair of frequent items that are so common that never meeting would be significant.
-- The chance that items in x and y of n baskets never meet is at least exp(-x * y / (n - x - y + 1)).
SELECT first.item_id AS first_id, unnest(range(greatest(later.item_id, first.item_id + 1), {{ items.rows }}))::INTEGER AS second_id
FROM (SELECT item_id, {{ evidence | literal }} * ({{ basket_count + 1 }} - support_count) / (support_count + {{ evidence | literal }}) AS needed FROM {{ items }}) AS first
ASOF JOIN (SELECT min(item_id) AS item_id, support_count::DOUBLE AS support_count FROM {{ items }} GROUP BY support_count) AS later
  ON first.needed <= later.support_count
