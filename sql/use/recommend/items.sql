-- One row per item that a run knows.
SELECT item_key, item FROM {{ schema }}.stored_items WHERE run_id = {{ run_id }}
{% if has_companions %}
UNION SELECT item_key, item FROM {{ schema }}.stored_companions WHERE run_id = {{ run_id }} AND rank = 1
{% endif %}
