-- One row per pair that is in fewer baskets than chance would put it in.
SELECT pair.*, a.support_count AS first_count, b.support_count AS second_count
FROM {{ pairs }} AS pair
JOIN {{ items }} AS a ON a.item_id = first_id
JOIN {{ items }} AS b ON b.item_id = second_id
WHERE together::HUGEINT * {{ basket_count }} < a.support_count::HUGEINT * b.support_count
