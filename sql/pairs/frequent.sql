{# The pairs in `counts` that are frequent, in the columns of every level. #}
SELECT first.item_id AS prefix_id, (pair % {{ item_count }})::INTEGER AS item_id,
       (pair % {{ item_count }})::INTEGER AS sibling_id,
       CASE WHEN counts.support_count = first.support_count THEN first.item_id END AS twin_id,
       counts.support_count::{{ count_type }} AS support_count
FROM counts
JOIN {{ items }} AS first ON first.item_id = (pair // {{ item_count }})::INTEGER
WHERE counts.support_count >= {{ min_count }}
ORDER BY pair
