-- One row per pair of the commonest items.
SELECT a.range::INTEGER AS first_id, b.range::INTEGER AS second_id, coalesce(together, 0) AS together
FROM range({{ first }}, {{ items.rows }}) AS a
JOIN range({{ first }}, {{ items.rows }}) AS b ON a.range < b.range
LEFT JOIN {{ w.gathered }}(
    SELECT x, y, count(*) AS together
    FROM (SELECT x, explode(item_ids) AS y FROM (SELECT item_ids, explode(item_ids) AS x FROM {{ baskets }}) WHERE x >= {{ first }})
    WHERE y > x
    GROUP BY x, y
){{ w.end }} ON x = a.range AND y = b.range
