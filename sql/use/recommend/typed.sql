-- One row per name that was typed, or else per key and label, in the form of a source's items.
{% if names is none %}
SELECT DISTINCT name AS code, name AS item FROM (SELECT unnest([item_key, item]) AS name FROM {{ items }})
{% else %}
SELECT item AS code, item FROM unnest([{{ names | map("literal") | join(", ") }}]) AS typed (item)
{% endif %}
