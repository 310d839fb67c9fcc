-- One row per range of items, all with about as many lines: its first item.
SELECT min(item_id) AS item_id
FROM (SELECT item_id, sum(support_count) OVER (ORDER BY item_id) * {{ ranges }} // (sum(support_count) OVER () + 1) AS number FROM {{ items }})
WHERE item_id < {{ end }}
GROUP BY number
ORDER BY item_id
