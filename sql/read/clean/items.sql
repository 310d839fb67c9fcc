-- One row per item: the names that an option may call it by, and its lines that are in a basket.
SELECT item_key, {{ "label, name" if labels else "item_key AS label, item_key AS name" }}, coalesce(lines, 0) AS lines
FROM (SELECT item::VARCHAR AS item_key, count(basket_id) AS lines FROM {{ lines }} WHERE item::VARCHAR <> '' GROUP BY item)
{% if labels %}
RIGHT JOIN {{ labels }} USING (item_key)
{% endif %}
