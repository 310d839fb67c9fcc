{% from "db/macros.sql" import union %}
-- One row per rule with one item on the right, whatever its confidence: its counts.
{% if links %}
SELECT link.support_count, subset_count AS antecedent_count, item.support_count AS consequent_count
FROM {{ union(links) }} AS link JOIN {{ items }} AS item USING (item_id)
{% else %}
SELECT pair.support_count,
       unnest([first.support_count, second.support_count]) AS antecedent_count,
       unnest([second.support_count, first.support_count]) AS consequent_count
FROM {{ pairs }} AS pair
JOIN {{ items }} AS first ON first.item_id = pair.prefix_id
JOIN {{ items }} AS second ON second.item_id = pair.item_id
{% endif %}
