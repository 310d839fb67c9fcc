-- One row for each of the commonest items.
SELECT {{ "label" if labels else "item::VARCHAR AS label" }}, support_count
FROM {{ catalog }} JOIN {{ item_counts }} USING (code)
{% if labels %}
JOIN {{ labels }} ON item_key = item::VARCHAR
{% endif %}
ORDER BY support_count DESC, label
LIMIT {{ most }}
