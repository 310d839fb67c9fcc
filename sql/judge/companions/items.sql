-- One row per item that is in a basket, with its finest category if it has one. `place` counts from the best seller.
SELECT code, item_key, label, support_count, {{ "category" if baskets.ancestors else "NULL::INTEGER AS category" }},
       row_number() OVER (ORDER BY support_count DESC, item_key) AS place
FROM {{ baskets.item_counts }} JOIN {{ baskets.named_items }} ON id = code
{% if baskets.ancestors %}
LEFT JOIN (SELECT code, min(ancestor) AS category FROM {{ baskets.ancestors }} WHERE segment IS NULL GROUP BY code) USING (code)
WHERE code <= {{ baskets.last_item_code }}
{% endif %}
