-- One row: the frequent pairs that have a sibling, their candidates, and the mean count of a candidate's first item.
SELECT coalesce(sum(siblings), 0), coalesce(sum(candidates), 0), sum(candidates * support_count) / sum(candidates)
FROM (
    SELECT any_value(support_count) AS support_count, count(*) AS siblings, siblings * (siblings - 1) // 2 AS candidates
    FROM {{ totals }} JOIN {{ items }} ON item_id = pair // {{ item_count }}
    {{ "WHERE total >= min_count" if is_segmented }}
    GROUP BY item_id
    HAVING siblings > 1
)
