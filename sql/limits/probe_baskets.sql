-- One row per basket that the probe still looks at.
SELECT item_ids FROM {{ baskets }}
{% if item_id is not none %}
WHERE array_contains(item_ids, {{ item_id }})
{% endif %}
{% if largest %}
ORDER BY {{ w.size }}(item_ids) DESC LIMIT {{ largest }}
{% endif %}
