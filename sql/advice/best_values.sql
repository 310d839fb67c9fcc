-- One row for each of the best rules between two items: its value of one measure.
SELECT {{ measure }} AS value
FROM (
    SELECT pair.support_count,
           unnest([first.support_count, second.support_count]) AS antecedent_count,
           unnest([second.support_count, first.support_count]) AS consequent_count
    FROM {{ pairs }} AS pair
    JOIN {{ items }} AS first ON first.item_id = pair.prefix_id
    JOIN {{ items }} AS second ON second.item_id = pair.item_id
)
WHERE {{ condition or "true" }}
ORDER BY value DESC
LIMIT {{ most }}
