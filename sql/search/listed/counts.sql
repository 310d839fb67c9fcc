-- One row per itemset whose count is known, or was found to be above 0.
SELECT item_ids, support_count FROM {{ itemsets }} JOIN {{ items }} ON item_id = item_ids[1] WHERE len(item_ids) = 1
{% if pairs %}
UNION ALL
SELECT item_ids, support_count FROM {{ itemsets }} AS listed JOIN {{ pairs }} ON prefix_id = item_ids[1] AND item_id = item_ids[2] WHERE len(item_ids) = 2
{% endif %}
{% if counts %}
UNION ALL
SELECT item_ids, support_count FROM {{ itemsets }} JOIN {{ counts }} USING (itemset_id)
{% endif %}
