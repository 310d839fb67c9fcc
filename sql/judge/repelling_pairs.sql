-- One row per pair that could be significant, and that is in fewer baskets than chance would put it in.
WITH met AS (
    SELECT first_id, second_id, count(*) AS together
    FROM (
        SELECT first_id, second_from, unnest(item_ids) AS second_id
        FROM (SELECT unnest(item_ids) AS first_id, item_ids FROM {{ baskets }}) JOIN {{ firsts }} USING (first_id)
    )
    WHERE second_id >= second_from
    GROUP BY first_id, second_id
)
SELECT first_id, second_id, coalesce(together, 0) AS together, a.support_count AS first_count, b.support_count AS second_count
FROM (SELECT first_id, unnest(range(second_from, {{ items.rows }})) AS second_id FROM {{ firsts }})
LEFT JOIN met USING (first_id, second_id)
JOIN {{ items }} AS a ON a.item_id = first_id
JOIN {{ items }} AS b ON b.item_id = second_id
WHERE coalesce(together, 0)::HUGEINT * {{ basket_count }} < a.support_count::HUGEINT * b.support_count
