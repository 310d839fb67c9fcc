-- One row per frequent item, numbered from the rarest: the first item of an itemset then bounds its baskets tightly.
SELECT code, item::VARCHAR AS item_key, {{ "label" if labels else "item::VARCHAR AS label" }}, support_count,
       (row_number() OVER (ORDER BY support_count, item::VARCHAR) - 1)::INTEGER AS item_id
FROM {{ catalog }}
JOIN (SELECT * FROM {{ item_counts }} WHERE support_count >= {{ min_count }}) USING (code)
{% if labels %}
JOIN (SELECT item_key AS key, label FROM {{ labels }}) ON key = item::VARCHAR
{% endif %}
