-- One row per finding, as it is stored.
{% if rows %}
SELECT * FROM (VALUES
{% for row in rows %}
    ({{ row.values() | map("literal") | join(", ") }}){{ "," if not loop.last }}
{% endfor %}
) AS finding ({{ rows[0] | join(", ") }})
{% else %}
SELECT 0 AS rank WHERE false
{% endif %}
