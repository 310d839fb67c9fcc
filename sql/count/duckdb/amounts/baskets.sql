-- One row per basket, from the largest, with the amount of each of its items.
SELECT list(item_id) AS item_ids, list(coalesce((value * {{ unit }})::HUGEINT - ({{ lowest }}), 0)::{{ amount_type }}) AS amounts
FROM (SELECT basket_no, basket_id, unnest(item_ids) AS item_id FROM {{ baskets }})
LEFT JOIN (SELECT item_id::{{ id_type }} AS item_id, code FROM {{ items }}) USING (item_id)
LEFT JOIN {{ line_values }} USING (basket_id, code)
GROUP BY basket_no
ORDER BY basket_no
