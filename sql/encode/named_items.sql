-- One row per item of the source: its code, its key and its label.
SELECT code AS id, item::VARCHAR AS item_key, {{ "label" if labels else "item::VARCHAR AS label" }}
FROM {{ dictionary }}
{% if labels %}
JOIN (SELECT item_key AS labelled, label FROM {{ labels }}) ON labelled = item::VARCHAR
{% endif %}
WHERE item::VARCHAR <> ''
